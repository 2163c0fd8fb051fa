package dev.unitgen.agent.instrument.mutant;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.tree.AbstractInsnNode;

/** One operation of the source: its instruction, and the copies that a finally block has of it. */
public final class Site {
    public final int line;
    /** The number of its basic block. */
    final int block;
    /** What the source must show here, in the words of the core's {@code locate}. */
    final String symbol;

    final List<AbstractInsnNode> copies = new ArrayList<>();

    /** The method in whose source it stands, which for a lambda is the one around it. */
    String host;
    /** The lines of the host's sites that have this symbol, in the order of the code. */
    List<Integer> peers;
    /** Its place among them. */
    int rank;

    Site(AbstractInsnNode instruction, String symbol, int line, int block) {
        this.symbol = symbol;
        this.line = line;
        this.block = block;
        copies.add(instruction);
    }

    /** The same for all copies of an operation, and for its likes on the same line. */
    String likeness() {
        return line + " " + symbol;
    }

    AbstractInsnNode instruction() {
        return copies.get(0);
    }
}
