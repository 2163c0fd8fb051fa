package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import dev.unitgen.agent.runtime.MutatedValues;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/** {@code a instanceof B} becomes {@code !(a instanceof B)}. */
final class NegateInstanceof implements Operator {
    @Override
    public String describe(Place place) {
        return place.opcode() == Opcodes.INSTANCEOF ? "negated instanceof" : null;
    }

    @Override
    public void insert(Schema schema, AbstractInsnNode instruction, int mutant) {
        schema.after(instruction, new Code().push(mutant).call(MutatedValues.class, "flip", "(ZI)Z"));
    }
}
