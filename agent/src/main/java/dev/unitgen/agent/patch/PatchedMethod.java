package dev.unitgen.agent.patch;

import dev.unitgen.agent.patch.Patch.Point;
import java.util.List;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Copies one method, inserting its patches where they belong. */
final class PatchedMethod extends MethodVisitor {
    /** More than any patch pushes. */
    private static final int EXTRA_STACK = 8;

    final String owner;
    private final boolean isStatic;
    private final Type[] parameters;
    private final List<Patch> patches;

    PatchedMethod(MethodVisitor out, String owner, int access, String descriptor, List<Patch> patches) {
        super(Opcodes.ASM9, out);
        this.owner = owner;
        this.isStatic = (access & Opcodes.ACC_STATIC) != 0;
        this.parameters = Type.getArgumentTypes(descriptor);
        this.patches = patches;
    }

    MethodVisitor out() {
        return mv;
    }

    /** The opcode is ILOAD or ISTORE, whatever the parameter's type. */
    void accessArgument(int opcode, int index) {
        int slot = isStatic ? 0 : 1;
        for (int earlier = 0; earlier < index; earlier++) {
            slot += parameters[earlier].getSize();
        }
        mv.visitVarInsn(parameters[index].getOpcode(opcode), slot);
    }

    @Override
    public void visitCode() {
        super.visitCode();
        reach(Point.ENTRY, "");
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
            reach(Point.EXIT, "");
        } else if (opcode == Opcodes.AALOAD) {
            reach(Point.BEFORE_ARRAY_READ, "");
        }
        super.visitInsn(opcode);
    }

    @Override
    public void visitMethodInsn(int opcode, String type, String name, String descriptor, boolean isInterface) {
        reach(Point.BEFORE_CALL, name);
        super.visitMethodInsn(opcode, type, name, descriptor, isInterface);
        reach(Point.AFTER_CALL, name);
    }

    @Override
    public void visitFieldInsn(int opcode, String type, String name, String descriptor) {
        super.visitFieldInsn(opcode, type, name, descriptor);
        if (opcode == Opcodes.GETSTATIC) {
            reach(Point.AFTER_STATIC_READ, name);
        }
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        super.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
    }

    private void reach(Point point, String member) {
        for (Patch patch : patches) {
            patch.emitAt(point, member, this);
        }
    }
}
