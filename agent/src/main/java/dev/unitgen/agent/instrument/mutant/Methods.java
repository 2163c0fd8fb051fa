package dev.unitgen.agent.instrument.mutant;

import dev.unitgen.agent.instrument.CompilerWritten;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Decides which methods of a class get mutants. */
final class Methods {
    /** Leaves room in a method for the probes of its entry and for one mutant. */
    private static final int MAX_CODE_BYTES = 0xFFFF - 256;

    private Methods() {}

    /** A lambda is not among these: it goes with the method that makes it. */
    static List<MethodNode> hosts(ClassNode owner) {
        List<MethodNode> hosts = new ArrayList<>();
        if (!isOptedOut(Annotations.of(owner))) {
            for (MethodNode method : owner.methods) {
                if (!isLambda(method)
                        && !CompilerWritten.method(owner, method)
                        && !isOptedOut(Annotations.of(method))) {
                    hosts.add(method);
                }
            }
        }
        return hosts;
    }

    /** The static initialiser, and the private static methods that serve it alone. A lambda may run at any time. */
    static Set<MethodNode> initialising(ClassNode owner) {
        Set<MethodNode> served = new HashSet<>();
        Set<MethodNode> shared = new HashSet<>();
        owner.methods.stream()
                .filter(method -> method.name.equals("<clinit>"))
                .forEach(one -> visit(owner, one, served));
        served.forEach(method -> handles(owner, method).forEach(target -> visit(owner, target, shared)));
        for (MethodNode method : owner.methods) {
            if (!served.contains(method)) {
                visit(owner, method, shared);
                handles(owner, method).forEach(target -> visit(owner, target, shared));
            }
        }
        served.removeAll(shared);
        return served;
    }

    static boolean hasRoom(MethodNode method) {
        CodeSizeEvaluator size = new CodeSizeEvaluator(null);
        method.instructions.accept(size);
        return size.getMinSize() <= MAX_CODE_BYTES;
    }

    /** Null for any other instruction. */
    static MethodNode lambdaMadeBy(ClassNode owner, AbstractInsnNode instruction) {
        MethodNode target = handleOf(owner, instruction);
        return target != null && isLambda(target) ? target : null;
    }

    private static void visit(ClassNode owner, MethodNode method, Set<MethodNode> visited) {
        if (visited.add(method)) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction.getOpcode() == Opcodes.INVOKESTATIC) {
                    MethodInsnNode call = (MethodInsnNode) instruction;
                    MethodNode callee = find(owner, call.owner, call.name, call.desc);
                    if (callee != null && (callee.access & Opcodes.ACC_PRIVATE) != 0) {
                        visit(owner, callee, visited);
                    }
                }
            }
        }
    }

    private static Stream<MethodNode> handles(ClassNode owner, MethodNode method) {
        return Stream.of(method.instructions.toArray())
                .map(instruction -> handleOf(owner, instruction))
                .filter(Objects::nonNull);
    }

    private static MethodNode handleOf(ClassNode owner, AbstractInsnNode instruction) {
        if (instruction instanceof InvokeDynamicInsnNode) {
            for (Object argument : ((InvokeDynamicInsnNode) instruction).bsmArgs) {
                if (argument instanceof Handle) {
                    Handle handle = (Handle) argument;
                    return find(owner, handle.getOwner(), handle.getName(), handle.getDesc());
                }
            }
        }
        return null;
    }

    private static MethodNode find(ClassNode owner, String className, String name, String descriptor) {
        if (className.equals(owner.name)) {
            for (MethodNode method : owner.methods) {
                if (method.name.equals(name) && method.desc.equals(descriptor)) {
                    return method;
                }
            }
        }
        return null;
    }

    private static boolean isLambda(MethodNode method) {
        return method.name.startsWith("lambda$");
    }

    private static boolean isOptedOut(List<String> annotations) {
        return annotations.stream()
                .anyMatch(one ->
                        one.endsWith("Generated;") || one.endsWith("DoNotMutate;") || one.endsWith("CoverageIgnore;"));
    }
}
