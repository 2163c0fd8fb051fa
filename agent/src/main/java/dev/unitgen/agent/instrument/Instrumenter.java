package dev.unitgen.agent.instrument;

import dev.unitgen.agent.runtime.Probes;
import dev.unitgen.agent.runtime.Switch;
import dev.unitgen.agent.runtime.Trace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The one pass over the project's classes. Goals are numbered in the order in which classes come. Nothing inserted
 * branches, so the stack map frames stay valid and no class is loaded to compute them. Probes are shared by the whole
 * JVM: a new instrumenter ends the use of the last one's classes.
 */
public final class Instrumenter {
    private final List<Goal> goals = new ArrayList<>();

    public Instrumenter() {
        Switch.forgetAll();
    }

    public List<Goal> goals() {
        return goals;
    }

    public byte[] instrument(byte[] classFile) {
        int firstGoal = goals.size();
        Set<String> tooLarge = new HashSet<>();
        while (true) {
            try {
                return rewrite(classFile, tooLarge);
            } catch (MethodTooLargeException overflow) {
                goals.subList(firstGoal, goals.size()).clear();
                if (!tooLarge.add(overflow.getMethodName() + overflow.getDescriptor())) {
                    return classFile;
                }
            } catch (ClassTooLargeException overflow) {
                goals.subList(firstGoal, goals.size()).clear();
                return classFile;
            }
        }
    }

    private byte[] rewrite(byte[] classFile, Set<String> tooLarge) {
        ClassNode owner = new ClassNode();
        new ClassReader(classFile).accept(owner, 0);
        for (MethodNode method : owner.methods) {
            if (method.instructions.size() == 0) {
                continue;
            }
            boolean hasRoom = !tooLarge.contains(method.name + method.desc);
            if (goals.size() + 2 * method.instructions.size() + 0xFFFF < Trace.CAPACITY) {
                new BranchProbes(owner, method, goals).insert(hasRoom);
            }
            if (hasRoom) {
                markRaises(method);
                BudgetChecks.insert(method);
            }
        }
        FileApproaches.insert(owner);
        InitialiserBrackets.insert(owner, Opcodes.F_FULL);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        owner.accept(writer);
        return writer.toByteArray();
    }

    private static void markRaises(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction.getOpcode() == Opcodes.ATHROW && Code.calls(instruction.getPrevious(), "<init>")) {
                Code mark = new Code().op(Opcodes.DUP).call(Probes.class, "raise", "(Ljava/lang/Throwable;)V");
                method.instructions.insertBefore(instruction, mark.list);
            }
        }
    }
}
