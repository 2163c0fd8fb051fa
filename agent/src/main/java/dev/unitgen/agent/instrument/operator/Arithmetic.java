package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;

/** {@code a + b} becomes {@code a - b}, and likewise for each binary operation on numbers. */
final class Arithmetic implements Operator {
    /** The first of each operation's opcodes is for ints; those for longs, floats and doubles follow it. */
    private enum Operation {
        ADD(Opcodes.IADD, "add", "%s addition with subtraction"),
        SUBTRACT(Opcodes.ISUB, "subtract", "%s subtraction with addition"),
        MULTIPLY(Opcodes.IMUL, "multiply", "%s multiplication with division"),
        DIVIDE(Opcodes.IDIV, "divide", "%s division with multiplication"),
        REMAINDER(Opcodes.IREM, "remainder", "%s modulus with multiplication"),
        SHIFT_LEFT(Opcodes.ISHL, "shiftLeft", "Shift Left with Shift Right"),
        SHIFT_RIGHT(Opcodes.ISHR, "shiftRight", "Shift Right with Shift Left"),
        SHIFT_UNSIGNED(Opcodes.IUSHR, "shiftRightUnsigned", "Unsigned Shift Right with Shift Left"),
        AND(Opcodes.IAND, "and", "bitwise AND with OR"),
        OR(Opcodes.IOR, "or", "bitwise OR with AND"),
        XOR(Opcodes.IXOR, "xor", "XOR with AND");

        final int first;
        final String helper;
        final String change;

        Operation(int first, String helper, String change) {
            this.first = first;
            this.helper = helper;
            this.change = change;
        }
    }

    @Override
    public String describe(Place place) {
        Operation operation = operation(place.opcode());
        if (operation == null || operation == Operation.MULTIPLY && isMinusOne(Code.before(place.instruction))) {
            return null;
        }
        return "Replaced " + operation.change.replace("%s", Numeric.at(place.opcode() - operation.first).word);
    }

    @Override
    public void insert(Schema schema, AbstractInsnNode instruction, int mutant) {
        Operation operation = operation(instruction.getOpcode());
        Numeric numeric = Numeric.at(instruction.getOpcode() - operation.first);
        boolean isShift = operation.first >= Opcodes.ISHL && operation.first <= Opcodes.IUSHR;
        String descriptor = "(" + numeric.type + (isShift ? "I" : numeric.type) + "I)" + numeric.type;
        schema.replace(instruction, new Code().push(mutant).call(numeric.helpers, operation.helper, descriptor));
    }

    private static Operation operation(int opcode) {
        Operation found = null;
        if (opcode >= Opcodes.IADD && opcode <= Opcodes.DREM || opcode >= Opcodes.ISHL && opcode <= Opcodes.LXOR) {
            for (Operation operation : Operation.values()) {
                found = operation.first <= opcode ? operation : found;
            }
        }
        return found;
    }

    /** Dividing by it is the same as multiplying. */
    private static boolean isMinusOne(AbstractInsnNode operand) {
        Object constant = operand instanceof LdcInsnNode ? ((LdcInsnNode) operand).cst : null;
        return operand.getOpcode() == Opcodes.ICONST_M1
                || constant instanceof Number && ((Number) constant).doubleValue() == -1;
    }
}
