package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/** {@code return 0} becomes {@code return -1}. */
final class MinusOneReturn implements ResultOperator {
    @Override
    public String describe(Place place) {
        Type type = place.returned();
        boolean applies = Numeric.isNumber(type)
                && type.getSort() != Type.CHAR
                && Numeric.pushesZero(Code.before(place.instruction))
                && Returned.isDirect(place);
        return applies ? place.inMethod("replaced return of 0 with -1") : null;
    }

    @Override
    public void insert(Schema schema, AbstractInsnNode instruction, int mutant) {
        Code code = new Code().op(Opcodes.ICONST_M1);
        Numeric numeric = Numeric.of(schema.returnType);
        if (numeric != Numeric.INT) {
            code.op(Opcodes.I2L + numeric.ordinal() - Numeric.LONG.ordinal());
        }
        schema.returnInstead(instruction, code, mutant);
    }
}
