package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import dev.unitgen.agent.runtime.MutatedValues;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/** {@code return owner} becomes {@code return null}, for the types that no other operator gives a value. */
final class NullReturn implements ResultOperator {
    @Override
    public String describe(Place place) {
        boolean applies = place.opcode() == Opcodes.ARETURN
                && !place.returnsNonNull
                && !place.returned().equals(BooleanReturn.BOXED)
                && !EmptyReturn.knows(place.returned())
                && !Code.is(Returned.source(place), Opcodes.ACONST_NULL);
        return applies ? place.inMethod("replaced return value with null") : null;
    }

    /** Picking the value would need a cast, to a type that this class may have no access to. */
    @Override
    public void insert(Schema schema, AbstractInsnNode instruction, int mutant) {
        Code nulls = new Code().op(Opcodes.DUP).push(mutant);
        nulls.call(MutatedValues.class, "nulls", "(Ljava/lang/Object;I)Z");
        schema.detour(instruction, nulls, new Code().op(Opcodes.ACONST_NULL).op(Opcodes.ARETURN));
    }
}
