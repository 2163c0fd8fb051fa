package dev.unitgen.agent.instrument.mutant;

import dev.unitgen.agent.instrument.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Lists the operations that a person wrote in a method. */
final class Sites {
    static final String RETURN = "return";
    static final String LAMBDA = "lambda";

    /** For each run of opcodes from {@code IADD}, four at a time; from {@code ISHL}, two at a time. */
    private static final String[] ARITHMETIC = {"+", "+", "*", "/", "%", "negate"};

    private static final String[] BITWISE = {"<<", ">>", ">>>", "&", "|", "^"};

    private Sites() {}

    static List<Site> of(ClassNode owner, MethodNode method) {
        Set<AbstractInsnNode> plumbing = Plumbing.of(method);
        List<Site> sites = new ArrayList<>();
        int line = 0;
        int block = 0;
        boolean blockEnded = false;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode) {
                line = ((LineNumberNode) instruction).line;
            }
            blockEnded |= instruction instanceof FrameNode;
            if (instruction.getOpcode() >= 0) {
                block += blockEnded ? 1 : 0;
                blockEnded = instruction instanceof JumpInsnNode || instruction instanceof MethodInsnNode;
                String symbol = Methods.lambdaMadeBy(owner, instruction) != null ? LAMBDA : symbol(instruction);
                if (symbol != null && !plumbing.contains(instruction)) {
                    sites.add(new Site(instruction, symbol, line, block));
                }
            }
        }
        FinallyCopies.merge(method, sites);
        return sites;
    }

    /** Operations share a symbol where only their types, which the source does not show, tell them apart. */
    private static String symbol(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode >= Opcodes.IADD && opcode <= Opcodes.DNEG) {
            return ARITHMETIC[(opcode - Opcodes.IADD) / 4];
        } else if (opcode >= Opcodes.ISHL && opcode <= Opcodes.LXOR) {
            return BITWISE[(opcode - Opcodes.ISHL) / 2];
        } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN) {
            return RETURN;
        } else if (opcode == Opcodes.IINC) {
            return "+";
        } else if (opcode == Opcodes.INSTANCEOF) {
            return "instanceof";
        } else if (opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH) {
            return "switch";
        } else if (Code.isConditional(instruction)) {
            return Code.testsOrder(instruction) ? "order" : "test";
        } else if (Code.isVoidCall(instruction)) {
            return ((MethodInsnNode) instruction).name + "()";
        }
        return null;
    }
}
