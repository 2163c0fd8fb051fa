package dev.unitgen.agent.instrument.mutant;

import dev.unitgen.agent.instrument.Code;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The compiler copies a finally block to each way out of its try, and one mutant changes all the copies. As in PIT,
 * the copies of a finally block that lies within another stay apart.
 */
final class FinallyCopies {
    private FinallyCopies() {}

    static void merge(MethodNode method, List<Site> sites) {
        Set<LabelNode> handlers = new LinkedHashSet<>();
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            if (block.type == null) {
                handlers.add(block.handler);
            }
        }
        Set<String> inHandler = new HashSet<>();
        Set<String> nested = new HashSet<>();
        for (LabelNode handler : handlers) {
            likenessesIn(method.instructions, handler, sites)
                    .filter(likeness -> !inHandler.add(likeness))
                    .forEach(nested::add);
        }
        for (LabelNode handler : handlers) {
            mergeCopiesOf(method, handler, sites, nested);
        }
    }

    private static Stream<String> likenessesIn(InsnList code, LabelNode handler, List<Site> sites) {
        int start = code.indexOf(handler);
        int end = code.indexOf(lastOfBlock(handler));
        return sites.stream()
                .filter(site -> code.indexOf(site.instruction()) > start && code.indexOf(site.instruction()) <= end)
                .map(Site::likeness)
                .distinct();
    }

    private static void mergeCopiesOf(MethodNode method, LabelNode handler, List<Site> sites, Set<String> nested) {
        InsnList code = method.instructions;
        BitSet guarded = new BitSet();
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            if (block.handler == handler) {
                guarded.set(code.indexOf(block.start), code.indexOf(block.end));
            }
        }
        int start = code.indexOf(handler);
        int end = code.indexOf(lastOfBlock(handler));
        guarded.clear(start, end);
        Map<String, List<Site>> alike = new HashMap<>();
        for (Site site : sites) {
            int index = code.indexOf(site.instruction());
            if (index > guarded.nextSetBit(0) && index <= end && !guarded.get(index) && site.line > 0) {
                alike.computeIfAbsent(site.likeness(), key -> new ArrayList<>()).add(site);
            }
        }
        alike.keySet().removeAll(nested);
        for (List<Site> group : alike.values()) {
            int inOneCopy = (int) group.stream()
                    .filter(site -> code.indexOf(site.instruction()) > start)
                    .count();
            if (inOneCopy > 0 && group.size() % inOneCopy == 0) {
                for (int i = inOneCopy; i < group.size(); i++) {
                    group.get(i % inOneCopy).copies.addAll(group.get(i).copies);
                    sites.remove(group.get(i));
                }
            }
        }
    }

    /** The handler stores the exception and ends by loading it again, unless the block itself always leaves. */
    private static AbstractInsnNode lastOfBlock(LabelNode handler) {
        AbstractInsnNode store = Code.from(handler);
        AbstractInsnNode firstExit = null;
        for (AbstractInsnNode step = Code.after(store); step != null; step = Code.after(step)) {
            if (store instanceof VarInsnNode
                    && step instanceof VarInsnNode
                    && ((VarInsnNode) step).var == ((VarInsnNode) store).var) {
                if (step.getOpcode() == Opcodes.ALOAD) {
                    return step;
                }
                break;
            }
            boolean exits = step.getOpcode() >= Opcodes.IRETURN && step.getOpcode() <= Opcodes.RETURN;
            if (firstExit == null && (exits || step.getOpcode() == Opcodes.ATHROW)) {
                firstExit = step;
            }
        }
        return firstExit == null ? store : firstExit;
    }
}
