package dev.unitgen.agent.instrument;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Builds the short runs of instructions that are inserted, and steps through those that are there. */
public final class Code {
    public final InsnList list = new InsnList();

    public Code op(int opcode) {
        list.add(new InsnNode(opcode));
        return this;
    }

    public Code push(int value) {
        list.add(value == (short) value ? new IntInsnNode(Opcodes.SIPUSH, value) : new LdcInsnNode(value));
        return this;
    }

    public Code push(String value) {
        list.add(new LdcInsnNode(value));
        return this;
    }

    public Code local(int intOpcode, Type type, int slot) {
        list.add(new VarInsnNode(type.getOpcode(intOpcode), slot));
        return this;
    }

    public Code call(Class<?> owner, String name, String descriptor) {
        String type = Type.getInternalName(owner);
        list.add(new MethodInsnNode(Opcodes.INVOKESTATIC, type, name, descriptor, owner.isInterface()));
        return this;
    }

    /** This instruction or the first after it that is no label, line or frame; null at the end. */
    public static AbstractInsnNode from(AbstractInsnNode instruction) {
        AbstractInsnNode real = instruction;
        while (real != null && real.getOpcode() < 0) {
            real = real.getNext();
        }
        return real;
    }

    public static AbstractInsnNode after(AbstractInsnNode instruction) {
        return instruction == null ? null : from(instruction.getNext());
    }

    /** The last instruction before this one that is no label, line or frame; null at the start. */
    public static AbstractInsnNode before(AbstractInsnNode instruction) {
        AbstractInsnNode real = instruction == null ? null : instruction.getPrevious();
        while (real != null && real.getOpcode() < 0) {
            real = real.getPrevious();
        }
        return real;
    }

    public static boolean is(AbstractInsnNode instruction, int opcode) {
        return instruction != null && instruction.getOpcode() == opcode;
    }

    /** Whether instructions with these opcodes come just before this one. */
    public static boolean follows(AbstractInsnNode instruction, int... opcodes) {
        AbstractInsnNode step = instruction;
        for (int i = opcodes.length - 1; i >= 0; i--) {
            step = before(step);
            if (!is(step, opcodes[i])) {
                return false;
            }
        }
        return true;
    }

    public static boolean isConditional(AbstractInsnNode instruction) {
        return instruction instanceof JumpInsnNode && !is(instruction, Opcodes.GOTO) && !is(instruction, Opcodes.JSR);
    }

    public static boolean testsOrder(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return opcode >= Opcodes.IFLT && opcode <= Opcodes.IFLE
                || opcode >= Opcodes.IF_ICMPLT && opcode <= Opcodes.IF_ICMPLE;
    }

    public static boolean isVoidCall(AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode
                && ((MethodInsnNode) instruction).desc.endsWith(")V")
                && !calls(instruction, "<init>");
    }

    public static boolean calls(AbstractInsnNode instruction, String name) {
        return instruction instanceof MethodInsnNode && ((MethodInsnNode) instruction).name.equals(name);
    }
}
