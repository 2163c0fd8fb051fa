package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;

/** {@code return found} becomes {@code return true}, or {@code return false}. */
final class BooleanReturn implements ResultOperator {
    static final Type BOXED = Type.getType(Boolean.class);

    private final boolean value;
    private final int push;

    BooleanReturn(boolean value) {
        this.value = value;
        push = value ? Opcodes.ICONST_1 : Opcodes.ICONST_0;
    }

    @Override
    public String describe(Place place) {
        boolean isBoxed = place.returned().equals(BOXED);
        if (!isBoxed && place.returned().getSort() != Type.BOOLEAN || isValue(Returned.source(place))) {
            return null;
        }
        String change = isBoxed ? "Boolean return with " + (value ? "True" : "False") : "boolean return with " + value;
        return place.inMethod("replaced " + change);
    }

    @Override
    public void insert(Schema schema, AbstractInsnNode instruction, int mutant) {
        Code code = new Code().op(push);
        if (schema.returnType.equals(BOXED)) {
            code.call(Boolean.class, "valueOf", "(Z)Ljava/lang/Boolean;");
        }
        schema.returnInstead(instruction, code, mutant);
    }

    private boolean isValue(AbstractInsnNode source) {
        return Code.is(source, push)
                || Code.is(source, Opcodes.GETSTATIC)
                        && ((FieldInsnNode) source).owner.equals(BOXED.getInternalName())
                        && ((FieldInsnNode) source).name.equals(value ? "TRUE" : "FALSE");
    }
}
