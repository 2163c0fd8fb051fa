package dev.unitgen.agent.mutate;

import dev.unitgen.agent.runtime.Mutants;
import dev.unitgen.agent.wire.Output;
import java.util.BitSet;

/** What a stretch of a run executed and cost. */
final class Footprint {
    private final BitSet reached = new BitSet();
    private final BitSet infected = new BitSet();
    private final BitSet entered = new BitSet();
    long ticks;
    long nanos;

    /** Takes over what the probes saw since they were last asked. */
    void collect() {
        add(reached, Mutants.takeReached());
        add(infected, Mutants.takeInfected());
        add(entered, Mutants.takeEnteredMethods());
    }

    boolean isEmpty() {
        return entered.isEmpty();
    }

    void write(Output out) {
        write(out, reached.stream().toArray());
        write(out, infected.stream().toArray());
        write(out, entered.stream().toArray());
        out.i64(ticks).i64(nanos / 1000);
    }

    static void write(Output out, int[] numbers) {
        out.i32(numbers.length);
        for (int number : numbers) {
            out.i32(number);
        }
    }

    private static void add(BitSet set, int[] numbers) {
        for (int number : numbers) {
            set.set(number);
        }
    }
}
