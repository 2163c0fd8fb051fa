package dev.unitgen.agent.instrument.mutant;

import dev.unitgen.agent.instrument.Code;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Finds the code with which javac closes the resource of a try statement. */
final class Resources {
    private final List<AbstractInsnNode> found = new ArrayList<>();

    private Resources() {}

    /** Takes a call of {@code addSuppressed}. A person's begins a line, and then nothing is found. */
    static List<AbstractInsnNode> closing(MethodNode method, AbstractInsnNode suppress) {
        Resources resources = new Resources();
        AbstractInsnNode store = back(suppress, 3);
        AbstractInsnNode close = back(store, 2);
        if (!Code.follows(suppress, Opcodes.GOTO, Opcodes.ASTORE, Opcodes.ALOAD, Opcodes.ALOAD)
                || !Code.calls(close, "close")
                || !Code.is(store.getNext(), Opcodes.ALOAD)) {
            return resources.found;
        }
        resources.found.add(suppress);
        AbstractInsnNode start = Code.before(close);
        while (Code.follows(start, Opcodes.ALOAD, Opcodes.IFNULL) && !(start.getPrevious() instanceof FrameNode)) {
            start = back(start, 2);
        }
        resources.addClose(start);
        if (Code.is(Code.after(suppress), Opcodes.GOTO)) {
            // Up to JDK 8, each way out has all of this, and a plain close for a body that did not throw.
            resources.addClose(Code.after(Code.after(suppress)));
            return resources.found;
        }
        // Later this is a handler, and the other ways out begin where the ranges that it guards end.
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            if (Code.from(block.handler) == Code.before(start)) {
                resources.addClose(Code.from(block.end));
            }
        }
        return resources.found;
    }

    /** Null checks, then the call. */
    private void addClose(AbstractInsnNode start) {
        List<AbstractInsnNode> steps = new ArrayList<>();
        for (AbstractInsnNode load = start; Code.is(load, Opcodes.ALOAD); load = Code.after(Code.after(load))) {
            AbstractInsnNode use = Code.after(load);
            steps.add(use);
            if (Code.calls(use, "close")) {
                found.addAll(steps);
            }
            if (!Code.is(use, Opcodes.IFNULL)) {
                return;
            }
        }
    }

    private static AbstractInsnNode back(AbstractInsnNode instruction, int steps) {
        return steps == 0 ? instruction : back(Code.before(instruction), steps - 1);
    }
}
