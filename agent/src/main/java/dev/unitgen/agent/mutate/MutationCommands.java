package dev.unitgen.agent.mutate;

import dev.unitgen.agent.load.ClassPath;
import dev.unitgen.agent.runtime.Guards;
import dev.unitgen.agent.runtime.Mutants;
import dev.unitgen.agent.wire.Input;
import dev.unitgen.agent.wire.Output;
import dev.unitgen.agent.wire.Watchdog;
import java.io.IOException;

/** Records the user's tests and runs them against mutants. The core decides what to run, and what a failure means. */
public final class MutationCommands {
    private static final long RECORDING_LIMIT_MILLIS = 150_000;
    /** Two of the numbers of {@code Life} in the core. */
    private static final int WARM = 0;

    private static final int FRESH = 2;

    private final ClassPath classPath;
    private Lives lives;
    private Standstill standstill;
    private boolean stuck;

    public MutationCommands(ClassPath classPath) {
        this.classPath = classPath;
    }

    /** Comes first. */
    public void open(Input in, Output out) throws IOException {
        standstill = new Standstill();
        lives = new Lives(classPath, in);
    }

    public void listMethods(Input in, Output out) {
        out.i32(lives.tables.methods().size());
        lives.tables
                .methods()
                .forEach(one -> out.string(one.className).string(one.name).string(one.descriptor));
    }

    public void protectFiles(Input in, Output out) {
        Guards.protect(in.strings());
    }

    public void dropWarmLife(Input in, Output out) throws IOException {
        lives.endWarm();
    }

    public void record(Input in, Output out) throws IOException, InterruptedException {
        String className = in.string();
        if (in.bool()) {
            lives.endBrief();
        }
        Life life = lives.brief();
        Recording recording = new Recording(in);
        stuck = Watchdog.run(() -> recording.run(life, className), RECORDING_LIMIT_MILLIS) == Watchdog.Result.STUCK;
        recording.write(out);
        writeHealth(out);
    }

    /** Replies with the number of tests run, the methods entered, and the first failure. */
    public void attempt(Input in, Output out) throws IOException, InterruptedException {
        int mutant = in.i32();
        boolean needsOwnLoad = mutant >= 0 && lives.tables.needsOwnLoad(mutant);
        lives.endBrief();
        Mutants.takeEnteredMethods();
        Output failure = null;
        int testsRun = 0;
        for (int launch = 0, launches = in.i32(); launch < launches && failure == null; launch++) {
            int kind = in.u8();
            if (kind == FRESH) {
                lives.endBrief();
            }
            boolean isShared = kind == WARM && !needsOwnLoad;
            Life life = isShared ? lives.warm() : lives.brief();
            Attempt attempt = new Attempt(in, standstill);
            Runnable body = () -> attempt.run(life, mutant, isShared);
            stuck = Watchdog.run(body, attempt::isOverdue, attempt::standsStill) == Watchdog.Result.STUCK;
            testsRun += attempt.started.size();
            if (attempt.stop()) {
                failure = new Output();
                attempt.writeFailure(failure, launch);
            }
        }
        Guards.removeCreatedFiles();
        Footprint.write(out.i32(testsRun), Mutants.takeEnteredMethods());
        out.append(failure != null ? failure : new Output().u8(Attempt.Ending.PASSED.ordinal()));
        writeHealth(out);
    }

    private void writeHealth(Output out) {
        out.bool(stuck).i32(lives.loads());
    }
}
