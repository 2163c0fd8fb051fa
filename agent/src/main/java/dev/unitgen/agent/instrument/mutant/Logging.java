package dev.unitgen.agent.instrument.mutant;

import java.util.BitSet;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the lines that log, on which no test is expected to notice a change. */
final class Logging {
    private static final String[] PACKAGES = {
        "java/util/logging/",
        "org/apache/log4j/",
        "org/apache/logging/log4j/",
        "org/apache/commons/logging/",
        "org/jboss/logging/",
        "org/slf4j/"
    };

    private Logging() {}

    static BitSet lines(ClassNode owner) {
        BitSet lines = new BitSet();
        for (MethodNode method : owner.methods) {
            int line = 0;
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof LineNumberNode) {
                    line = ((LineNumberNode) instruction).line;
                } else if (line > 0 && instruction instanceof MethodInsnNode && logs((MethodInsnNode) instruction)) {
                    lines.set(line);
                }
            }
        }
        return lines;
    }

    private static boolean logs(MethodInsnNode call) {
        for (String prefix : PACKAGES) {
            if (call.owner.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
