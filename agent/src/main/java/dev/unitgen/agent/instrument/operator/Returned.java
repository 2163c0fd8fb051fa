package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Finds the instruction that made a returned value, reading the code straight backwards as PIT does. */
final class Returned {
    private Returned() {}

    /** Looks through boxing, and through a local variable to the last store above. Null if there is none. */
    static AbstractInsnNode source(Place exit) {
        AbstractInsnNode source = Code.before(exit.instruction);
        if (Code.is(source, Opcodes.ALOAD)) {
            int slot = ((VarInsnNode) source).var;
            while (source != null && !(Code.is(source, Opcodes.ASTORE) && ((VarInsnNode) source).var == slot)) {
                source = source.getPrevious();
            }
            source = Code.before(source);
        }
        return isBoxing(source) ? Code.before(source) : source;
    }

    /** Whether the return has no other way in than from the instruction just before it. */
    static boolean isDirect(Place exit) {
        for (AbstractInsnNode step = exit.instruction.getPrevious(); step.getOpcode() < 0; step = step.getPrevious()) {
            if (step instanceof FrameNode) {
                return false;
            }
        }
        return true;
    }

    private static boolean isBoxing(AbstractInsnNode instruction) {
        return Code.calls(instruction, "valueOf")
                && ((MethodInsnNode) instruction).desc.matches("\\(.\\)Ljava/lang/(?!String).*");
    }
}
