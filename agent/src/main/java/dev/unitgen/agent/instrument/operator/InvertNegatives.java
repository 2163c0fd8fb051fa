package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/** {@code -a} becomes {@code a}. */
final class InvertNegatives implements Operator {
    @Override
    public String describe(Place place) {
        return place.opcode() >= Opcodes.INEG && place.opcode() <= Opcodes.DNEG ? "removed negation" : null;
    }

    @Override
    public void insert(Schema schema, AbstractInsnNode instruction, int mutant) {
        Numeric numeric = Numeric.at(instruction.getOpcode() - Opcodes.INEG);
        String descriptor = "(" + numeric.type + "I)" + numeric.type;
        schema.replace(instruction, new Code().push(mutant).call(numeric.helpers, "negate", descriptor));
    }
}
