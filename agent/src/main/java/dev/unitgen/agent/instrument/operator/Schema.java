package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import dev.unitgen.agent.runtime.Mutants;
import dev.unitgen.agent.runtime.MutatedValues;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** A method that mutants are being compiled into, with the ways in which operators change it. */
public final class Schema {
    final Type returnType;
    /** No frame mentions the locals from here on. */
    final int firstSpareLocal;

    private final InsnList instructions;
    private final Frames frames;

    /** Only the given instructions may then be changed. */
    public Schema(ClassNode owner, MethodNode method, Set<AbstractInsnNode> changed) {
        returnType = Type.getReturnType(method.desc);
        firstSpareLocal = method.maxLocals;
        instructions = method.instructions;
        frames = new Frames(owner, method, changed);
    }

    /** Pushes whether the mutant is on, for a mutant that always makes a difference. */
    static Code isOn(int mutant) {
        return new Code().push(mutant).op(Opcodes.ICONST_1).call(Mutants.class, "applies", "(IZ)Z");
    }

    void before(AbstractInsnNode instruction, Code code) {
        instructions.insertBefore(instruction, code.list);
    }

    void after(AbstractInsnNode instruction, Code code) {
        instructions.insert(instruction, code.list);
    }

    void replace(AbstractInsnNode instruction, Code code) {
        before(instruction, code);
        instructions.remove(instruction);
    }

    /** Has the mutant return the value that the code pushes. The return type must be one that any class may name. */
    void returnInstead(AbstractInsnNode exit, Code value, int mutant) {
        int opcode = exit.getOpcode();
        String type = new String[] {"I", "J", "F", "D", "Ljava/lang/Object;"}[opcode - Opcodes.IRETURN];
        value.push(mutant).call(MutatedValues.class, "pick", "(" + type + type + "I)" + type);
        if (opcode == Opcodes.ARETURN) {
            value.list.add(new TypeInsnNode(Opcodes.CHECKCAST, returnType.getInternalName()));
        }
        before(exit, value);
    }

    /** Where the condition pushes true, runs code that leaves by a jump, a return or a throw instead. */
    void detour(AbstractInsnNode instruction, Code condition, Code instead) {
        LabelNode original = new LabelNode();
        condition.list.add(new JumpInsnNode(Opcodes.IFEQ, original));
        condition.list.add(instead.list);
        condition.list.add(original);
        frames.add(condition.list, instruction, 0);
        before(instruction, condition);
    }

    /** Has the mutant drop the operands of an instruction that pushes nothing, and go on after it. */
    void skip(AbstractInsnNode instruction, List<Type> operands, int mutant) {
        Code drop = new Code();
        for (int i = operands.size() - 1; i >= 0; i--) {
            drop.op(operands.get(i).getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
        }
        bypass(instruction, drop, mutant, operands.size());
    }

    /** Has the mutant run other code in place of an instruction. Both take so many values, and leave these types. */
    void bypass(AbstractInsnNode instruction, Code instead, int mutant, int popped, String... pushed) {
        LabelNode done = new LabelNode();
        instead.list.add(new JumpInsnNode(Opcodes.GOTO, done));
        detour(instruction, isOn(mutant), instead);
        Code join = new Code();
        join.list.add(done);
        frames.add(join.list, instruction, popped, pushed);
        // The next instruction may have a frame of its own, and no two can share an offset.
        after(instruction, join.op(Opcodes.NOP));
    }
}
