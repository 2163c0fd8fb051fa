package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** {@code return null} becomes {@code throw new RuntimeException()}. */
final class ThrowReturn implements Operator {
    private static final String THROWN = Type.getInternalName(RuntimeException.class);

    @Override
    public String describe(Place place) {
        boolean applies = place.opcode() == Opcodes.ARETURN
                && Code.follows(place.instruction, Opcodes.ACONST_NULL)
                && Returned.isDirect(place);
        return applies ? place.inMethod("replaced return of null with a throw") : null;
    }

    @Override
    public void insert(Schema schema, AbstractInsnNode instruction, int mutant) {
        Code raise = new Code();
        raise.list.add(new TypeInsnNode(Opcodes.NEW, THROWN));
        raise.op(Opcodes.DUP).list.add(new MethodInsnNode(Opcodes.INVOKESPECIAL, THROWN, "<init>", "()V", false));
        schema.detour(instruction, Schema.isOn(mutant), raise.op(Opcodes.ATHROW));
    }
}
