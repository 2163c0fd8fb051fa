package dev.unitgen.agent.instrument;

import dev.unitgen.agent.instrument.mutant.Mutant;
import dev.unitgen.agent.runtime.Results;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The calls in one class that drop the result of one of its private methods, which no proxy can come between. */
final class DroppedResults {
    /** Each with the number of its callee. */
    private final Map<AbstractInsnNode, Integer> calls = new HashMap<>();

    private final Set<Integer> callees;

    DroppedResults(ClassNode owner, ToIntFunction<MethodNode> numbers) {
        Map<String, MethodNode> hidden = new HashMap<>();
        owner.methods.stream()
                .filter(method -> (method.access & Opcodes.ACC_PRIVATE) != 0 && !method.desc.endsWith(")V"))
                .forEach(method -> hidden.put(owner.name + "." + method.name + method.desc, method));
        for (MethodNode method : owner.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof MethodInsnNode && isDropped(instruction)) {
                    MethodInsnNode call = (MethodInsnNode) instruction;
                    MethodNode callee = hidden.get(call.owner + "." + call.name + call.desc);
                    if (callee != null) {
                        calls.put(call, numbers.applyAsInt(callee));
                    }
                }
            }
        }
        callees = new HashSet<>(calls.values());
    }

    /** Marks the method's own calls, and adds to its entry if it is a callee. */
    void insert(MethodNode method, int number, List<Mutant> mutants, Code entry) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (calls.containsKey(instruction)) {
                Code drop = new Code().push(calls.get(instruction)).call(Results.class, "drop", "(I)V");
                method.instructions.insertBefore(instruction, drop.list);
            }
        }
        if (callees.contains(number)) {
            mutants.stream()
                    .filter(mutant -> mutant.operator.changesResultOnly())
                    .forEach(mutant -> entry.push(number).push(mutant.number).call(Results.class, "promise", "(II)V"));
            entry.push(Results.NO_METHOD).call(Results.class, "drop", "(I)V");
        }
    }

    private static boolean isDropped(AbstractInsnNode call) {
        return Code.is(call.getNext(), Opcodes.POP) || Code.is(call.getNext(), Opcodes.POP2);
    }
}
