package dev.unitgen.agent.sequence;

import com.sun.management.ThreadMXBean;
import dev.unitgen.agent.runtime.Mutants;
import dev.unitgen.agent.statics.Change;
import dev.unitgen.agent.statics.Snapshot;
import java.lang.management.ManagementFactory;
import java.util.regex.Pattern;

/**
 * Runs a sequence as if it were the only test, and judges what it leaves behind. Filling a cache or counting an
 * instance is a side effect that a test cannot avoid; setting shared state is one that it must.
 */
final class CleanRun {
    private static final long MAX_ALLOCATED_BYTES = 32 << 20;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final Pattern COMMAND = Pattern.compile(
            "(set|reset|clear|add|put|remove|(un|de)?register|enable|disable|init\\w*|configure|install|use)([A-Z].*)?");

    private CleanRun() {}

    static Outcome of(Runner runner, Sequence sequence) {
        runner.restore();
        Outcome outcome = runner.run(sequence);
        if (outcome.isUsable() && runner.statics().pristine().change() != Change.NONE) {
            runner.restore();
            Culprit culprit = new Culprit(runner, sequence);
            outcome = runner.run(sequence, culprit, Mutants.NONE, runner.ticks);
            outcome.touchesStatics = true;
            if (culprit.statement >= 0 || runner.statics().pristine().change() == Change.OVERWRITE) {
                outcome.reject(Outcome.Status.BLOCKED, "changes static state that other tests would see");
                outcome.last = culprit.statement >= 0 ? culprit.statement : outcome.last;
            }
        }
        return outcome;
    }

    /** Also rejects a sequence whose work inside the JDK, which no budget counts, is large. */
    static Outcome weighed(Runner runner, Sequence sequence) {
        long thread = Thread.currentThread().getId();
        Outcome outcome = null;
        // The first try may pay for loading classes.
        for (int attempt = 0; attempt < 2; attempt++) {
            runner.restore();
            long before = THREADS.getThreadAllocatedBytes(thread);
            outcome = of(runner, sequence);
            if (outcome.touchesStatics || THREADS.getThreadAllocatedBytes(thread) - before < MAX_ALLOCATED_BYTES) {
                return outcome;
            }
        }
        outcome.reject(Outcome.Status.OVER_BUDGET, "allocates too much");
        return outcome;
    }

    /** Finds the first statement whose purpose is to change static state. */
    private static final class Culprit implements Runner.Spectator {
        private final Runner runner;
        private final Sequence sequence;
        private Snapshot before;
        int statement = -1;

        Culprit(Runner runner, Sequence sequence) {
            this.runner = runner;
            this.sequence = sequence;
        }

        @Override
        public void returned(int index, Object[] variables) {
            if (index == 0) {
                before = runner.statics().pristine();
            }
            Change change = statement < 0 ? before.change() : Change.NONE;
            if (change == Change.OVERWRITE || change == Change.GROWTH && commands(index, variables)) {
                statement = index;
            } else if (change == Change.GROWTH) {
                // A singleton that was just made is shared from now on.
                before = runner.statics().current();
            }
        }

        private boolean commands(int index, Object[] variables) {
            Member member = sequence.members[index];
            if (member == null || member.kind != Member.Kind.METHOD && member.kind != Member.Kind.ASSIGNMENT) {
                return false;
            }
            Object receiver = sequence.receivers[index] < 0 ? null : variables[sequence.receivers[index]];
            boolean shared = receiver == null || before.reaches(receiver);
            boolean fluent = receiver != null && variables[sequence.variables[index]] == receiver;
            return member.name.startsWith("set")
                    || shared
                            && (fluent
                                    || member.descriptor.endsWith(")V")
                                    || COMMAND.matcher(member.name).matches());
        }
    }
}
