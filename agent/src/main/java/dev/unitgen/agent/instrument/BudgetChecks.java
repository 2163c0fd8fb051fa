package dev.unitgen.agent.instrument;

import dev.unitgen.agent.runtime.Budget;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Charges the budget at a method's entry, on its back edges, and wherever an argument sets the size of the work. */
final class BudgetChecks {
    /** JDK calls, as {@code owner.nameDescriptor}, with the hook that charges for one of their arguments. */
    private enum Charge {
        CAPACITY(
                "java/(util/[\\w/]*(List|Map|Set|Queue|Deque|Vector|table)|lang/String\\w+|io/\\w+)\\.<init>\\(I.*", 0),
        LENGTH("java/(lang/(String\\w*)\\.(repeat|setLength|ensureCapacity)|nio/\\w+\\.allocate\\w*)\\(I\\).*", 0),
        COPIES("java/util/Collections\\.nCopies.*", 0),
        RESIZE("java/(util/Arrays\\.copyOf|lang/reflect/Array\\.newInstance)\\([^)]*[^\\[]I\\).*", 1),
        DIGITS("java/math/\\w+\\.(pow|setScale|shiftLeft|movePoint\\w+|scaleByPowerOfTen)\\(I.*", 0, "compute", "(I)V"),
        SLEEP("java/(lang/Thread|util/concurrent/TimeUnit)\\.sleep\\(J.*", 0, "sleep", "(J)V");

        final Pattern call;
        final int argument;
        final String hook;
        final String shape;

        Charge(String call, int argument) {
            this(call, argument, "allocate", "(I)V");
        }

        Charge(String call, int argument, String hook, String shape) {
            this.call = Pattern.compile(call);
            this.argument = argument;
            this.hook = hook;
            this.shape = shape;
        }
    }

    private BudgetChecks() {}

    static void insert(MethodNode method) {
        insert(method, true);
    }

    /** A mutant that merely sleeps a little longer has not run away. */
    static void insert(MethodNode method, boolean chargesSleep) {
        Set<LabelNode> passed = new HashSet<>();
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            int opcode = instruction.getOpcode();
            if (instruction instanceof LabelNode) {
                passed.add((LabelNode) instruction);
            } else if (instruction instanceof JumpInsnNode && passed.contains(((JumpInsnNode) instruction).label)) {
                method.instructions.insertBefore(instruction, tick().list);
            } else if (opcode == Opcodes.NEWARRAY || opcode == Opcodes.ANEWARRAY || opcode == Opcodes.MULTIANEWARRAY) {
                Code charge = new Code().op(Opcodes.DUP).call(Budget.class, "allocate", "(I)V");
                method.instructions.insertBefore(instruction, charge.list);
            } else if (instruction instanceof MethodInsnNode) {
                chargeCall(method, (MethodInsnNode) instruction, chargesSleep);
            }
        }
        method.instructions.insert(tick().list);
    }

    private static void chargeCall(MethodNode method, MethodInsnNode call, boolean chargesSleep) {
        if (!call.owner.startsWith("java/")) {
            return;
        }
        String signature = call.owner + "." + call.name + call.desc;
        for (Charge charge : Charge.values()) {
            if ((chargesSleep || charge != Charge.SLEEP)
                    && charge.call.matcher(signature).matches()) {
                Arguments.probeBefore(
                        method, call, all -> all.load(charge.argument).call(Budget.class, charge.hook, charge.shape));
            }
        }
    }

    private static Code tick() {
        return new Code().call(Budget.class, "tick", "()V");
    }
}
