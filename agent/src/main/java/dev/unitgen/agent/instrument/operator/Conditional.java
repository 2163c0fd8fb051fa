package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import dev.unitgen.agent.runtime.MutatedJumps;
import java.util.function.IntUnaryOperator;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;

/** The changes to a conditional jump, each told by the signs of a comparison for which the jump goes the other way. */
enum Conditional implements Operator {
    /** {@code a < b} becomes {@code a <= b}. */
    BOUNDARY("changed conditional boundary", false, true, taken -> MutatedJumps.ZERO),
    /** {@code a == b} becomes {@code a != b}. */
    NEGATE("negated conditional", true, true, taken -> ~0),
    EQUALITY_IF("removed conditional - replaced equality check with true", true, false, taken -> taken),
    EQUALITY_ELSE("removed conditional - replaced equality check with false", true, false, taken -> ~taken),
    ORDER_IF("removed conditional - replaced comparison check with true", false, true, taken -> taken),
    ORDER_ELSE("removed conditional - replaced comparison check with false", false, true, taken -> ~taken);

    /** The signs that take each jump from {@code IFEQ} to {@code IFLE}. */
    private static final int[] TAKEN = {
        MutatedJumps.ZERO, ~MutatedJumps.ZERO,
        MutatedJumps.NEGATIVE, ~MutatedJumps.NEGATIVE,
        MutatedJumps.POSITIVE, ~MutatedJumps.POSITIVE
    };

    private final String description;
    private final boolean changesEquality;
    private final boolean changesOrder;
    private final IntUnaryOperator turned;

    Conditional(String description, boolean changesEquality, boolean changesOrder, IntUnaryOperator turned) {
        this.description = description;
        this.changesEquality = changesEquality;
        this.changesOrder = changesOrder;
        this.turned = turned;
    }

    @Override
    public String describe(Place place) {
        boolean applies = Code.testsOrder(place.instruction) ? changesOrder : changesEquality;
        boolean isEquivalent = this == EQUALITY_ELSE && isShortcutInEquals(place);
        return Code.isConditional(place.instruction) && applies && !isEquivalent ? description : null;
    }

    @Override
    public void insert(Schema schema, AbstractInsnNode instruction, int mutant) {
        Code code = testOneInt((JumpInsnNode) instruction);
        int taken = TAKEN[instruction.getOpcode() - Opcodes.IFEQ];
        code.push(taken).push(turned.applyAsInt(taken)).push(mutant);
        schema.before(instruction, code.call(MutatedJumps.class, "steer", "(IIII)I"));
    }

    /** Makes the jump one that compares an int with zero, and gives the code that reduces its operands to that. */
    private static Code testOneInt(JumpInsnNode jump) {
        int opcode = jump.getOpcode();
        Code code = new Code();
        if (opcode >= Opcodes.IF_ACMPEQ) {
            jump.setOpcode(opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IFNULL ? Opcodes.IFEQ : Opcodes.IFNE);
            if (opcode >= Opcodes.IFNULL) {
                code.op(Opcodes.ACONST_NULL);
            }
            code.call(MutatedJumps.class, "compare", "(Ljava/lang/Object;Ljava/lang/Object;)I");
        } else if (opcode >= Opcodes.IF_ICMPEQ) {
            jump.setOpcode(opcode - Opcodes.IF_ICMPEQ + Opcodes.IFEQ);
            if (opcode <= Opcodes.IF_ICMPNE) {
                code.op(Opcodes.IXOR);
            } else {
                code.call(MutatedJumps.class, "compare", "(II)I");
            }
        }
        return code;
    }

    /** {@code if (this == other) return true;} only saves time. */
    private static boolean isShortcutInEquals(Place place) {
        return place.opcode() == Opcodes.IF_ACMPNE
                && place.method.name.equals("equals")
                && place.method.desc.equals("(Ljava/lang/Object;)Z")
                && Code.follows(place.instruction, Opcodes.ALOAD, Opcodes.ALOAD);
    }
}
