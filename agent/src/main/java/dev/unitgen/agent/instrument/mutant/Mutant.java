package dev.unitgen.agent.instrument.mutant;

import dev.unitgen.agent.instrument.Code;
import dev.unitgen.agent.instrument.operator.Operator;
import dev.unitgen.agent.instrument.operator.Place;
import dev.unitgen.agent.wire.Input;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/** One operator at one site. It holds no code, so that the table of a large project stays small. */
public final class Mutant {
    public final int number;
    public final String className;
    public final String method;
    public final String descriptor;
    public final Operator operator;
    /** Of the instructions that it changes, in a method that was read with expanded frames. */
    public final int[] indexes;

    final String description;
    public final int line;
    final int block;
    final String host;
    final String symbol;
    final List<Integer> peers;
    final int rank;
    final boolean comparesReals;

    /** A swap in one method. The core knows all else about it. */
    Mutant(int number, Operator swap, Input in) {
        this.number = number;
        operator = swap;
        className = in.string();
        method = in.string();
        descriptor = in.string();
        indexes = new int[] {in.i32()};
        description = host = symbol = "";
        line = block = rank = 0;
        peers = Collections.emptyList();
        comparesReals = false;
    }

    Mutant(int number, Place place, Site site, Operator operator, String description) {
        this.number = number;
        this.operator = operator;
        this.description = description;
        className = place.owner.name.replace('/', '.');
        method = place.method.name;
        descriptor = place.method.desc;
        indexes = site.copies.stream()
                .mapToInt(place.method.instructions::indexOf)
                .toArray();
        line = site.line;
        block = site.block;
        host = site.host;
        symbol = site.symbol;
        peers = site.peers;
        rank = site.rank;
        AbstractInsnNode operand = Code.before(place.instruction);
        comparesReals = operand != null && operand.getOpcode() >= Opcodes.FCMPL && operand.getOpcode() <= Opcodes.DCMPG;
    }

    /** Its index as reports give it, and its description. */
    public String label() {
        return indexes[0] + 1 + " " + description;
    }
}
