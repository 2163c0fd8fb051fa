package dev.unitgen.agent.instrument.operator;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** An instruction of unchanged code, as an operator sees it. */
public final class Place {
    public final ClassNode owner;
    public final MethodNode method;
    public final AbstractInsnNode instruction;
    /** Whether the method promises never to return null. */
    final boolean returnsNonNull;

    public Place(ClassNode owner, MethodNode method, AbstractInsnNode instruction, boolean returnsNonNull) {
        this.owner = owner;
        this.method = method;
        this.instruction = instruction;
        this.returnsNonNull = returnsNonNull;
    }

    public int opcode() {
        return instruction.getOpcode();
    }

    /** The type of the value that this instruction returns, and void for every other instruction. */
    public Type returned() {
        boolean returnsValue = opcode() >= Opcodes.IRETURN && opcode() <= Opcodes.ARETURN;
        return returnsValue ? Type.getReturnType(method.desc) : Type.VOID_TYPE;
    }

    String inMethod(String change) {
        return change + " for " + owner.name + "::" + method.name;
    }
}
