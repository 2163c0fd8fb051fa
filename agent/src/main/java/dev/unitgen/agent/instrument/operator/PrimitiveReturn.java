package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/** {@code return size} becomes {@code return 0}. */
final class PrimitiveReturn implements ResultOperator {
    @Override
    public String describe(Place place) {
        Type type = place.returned();
        if (!Numeric.isNumber(type) || Numeric.pushesZero(Returned.source(place))) {
            return null;
        }
        String zero = type.getSort() == Type.FLOAT ? "0.0f" : type.getSort() == Type.DOUBLE ? "0.0d" : "0";
        return place.inMethod("replaced " + type.getClassName() + " return with " + zero);
    }

    @Override
    public void insert(Schema schema, AbstractInsnNode instruction, int mutant) {
        schema.returnInstead(instruction, new Code().op(Numeric.of(schema.returnType).zero), mutant);
    }
}
