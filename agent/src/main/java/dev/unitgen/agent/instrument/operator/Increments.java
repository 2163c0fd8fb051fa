package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import dev.unitgen.agent.runtime.MutatedInts;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.VarInsnNode;

/** {@code i++} becomes {@code i--}, for a local int that is not the counter of a loop, which would never end. */
final class Increments implements Operator {
    @Override
    public String describe(Place place) {
        if (place.opcode() != Opcodes.IINC || isLoopCounter((IincInsnNode) place.instruction)) {
            return null;
        }
        int step = ((IincInsnNode) place.instruction).incr;
        return "Changed increment from " + step + " to " + -step;
    }

    @Override
    public void insert(Schema schema, AbstractInsnNode instruction, int mutant) {
        IincInsnNode increment = (IincInsnNode) instruction;
        Code code = new Code().local(Opcodes.ILOAD, Type.INT_TYPE, increment.var);
        code.push(increment.incr).push(mutant).call(MutatedInts.class, "add", "(III)I");
        schema.replace(instruction, code.local(Opcodes.ISTORE, Type.INT_TYPE, increment.var));
    }

    /** It is the last step of a loop that begins by testing it. */
    private static boolean isLoopCounter(IincInsnNode increment) {
        if (!(increment.getNext() instanceof JumpInsnNode)) {
            return false;
        }
        JumpInsnNode back = (JumpInsnNode) increment.getNext();
        AbstractInsnNode first = Code.from(back.label);
        if (!Code.is(first, Opcodes.ILOAD) || ((VarInsnNode) first).var != increment.var) {
            return false;
        }
        boolean leaves = false;
        for (AbstractInsnNode step = first; step != null; step = step.getNext()) {
            if (step == increment) {
                return leaves;
            }
            leaves |= Code.isConditional(step)
                    && ((JumpInsnNode) step).label == back.getNext()
                    && step.getNext() instanceof LabelNode;
        }
        return false;
    }
}
