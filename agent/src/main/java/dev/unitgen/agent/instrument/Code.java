package dev.unitgen.agent.instrument;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Builds the short, branch-free runs of instructions that are inserted, and steps through those that are there. */
final class Code {
    final InsnList list = new InsnList();

    Code op(int opcode) {
        list.add(new InsnNode(opcode));
        return this;
    }

    Code push(int value) {
        list.add(value == (short) value ? new IntInsnNode(Opcodes.SIPUSH, value) : new LdcInsnNode(value));
        return this;
    }

    Code push(String value) {
        list.add(new LdcInsnNode(value));
        return this;
    }

    Code local(int intOpcode, Type type, int slot) {
        list.add(new VarInsnNode(type.getOpcode(intOpcode), slot));
        return this;
    }

    Code call(Class<?> owner, String name, String descriptor) {
        list.add(new MethodInsnNode(Opcodes.INVOKESTATIC, Type.getInternalName(owner), name, descriptor, false));
        return this;
    }

    /** This instruction or the first after it that is no label, line or frame; null at the end. */
    static AbstractInsnNode from(AbstractInsnNode instruction) {
        AbstractInsnNode real = instruction;
        while (real != null && real.getOpcode() < 0) {
            real = real.getNext();
        }
        return real;
    }

    static AbstractInsnNode after(AbstractInsnNode instruction) {
        return instruction == null ? null : from(instruction.getNext());
    }

    static boolean calls(AbstractInsnNode instruction, String name) {
        return instruction instanceof MethodInsnNode && ((MethodInsnNode) instruction).name.equals(name);
    }
}
