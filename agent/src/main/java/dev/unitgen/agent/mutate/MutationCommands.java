package dev.unitgen.agent.mutate;

import dev.unitgen.agent.instrument.mutant.MutantTable;
import dev.unitgen.agent.load.ClassPath;
import dev.unitgen.agent.runtime.Guards;
import dev.unitgen.agent.runtime.Mutants;
import dev.unitgen.agent.runtime.Shuffled;
import dev.unitgen.agent.wire.Input;
import dev.unitgen.agent.wire.Output;
import dev.unitgen.agent.wire.Watchdog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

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

    /** Either this or {@link #openSwaps} comes first. */
    public void open(Input in, Output out) throws IOException {
        List<String> classes = in.strings();
        List<String> operators = in.strings();
        lives = new Lives(classPath, testDirs -> classPath.loadMutated(classes, operators, testDirs), in);
        standstill = new Standstill();
    }

    public void openSwaps(Input in, Output out) throws IOException {
        Shuffled.seed = in.i64();
        MutantTable swaps = new MutantTable(in);
        lives = new Lives(classPath, testDirs -> classPath.loadSwapped(swaps, testDirs), in);
        standstill = new Standstill();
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

    /** Replies with the number of tests run, the methods entered, and the first failure or all of them. */
    public void attempt(Input in, Output out) throws IOException, InterruptedException {
        int mutant = in.i32();
        boolean isExhaustive = in.bool();
        boolean needsOwnLoad = mutant >= 0 && lives.tables.needsOwnLoad(mutant);
        lives.endBrief();
        Mutants.takeEnteredMethods();
        List<Output> failures = new ArrayList<>();
        int testsRun = 0;
        int launches = in.i32();
        for (int launch = 0; launch < launches && !stuck && (isExhaustive || failures.isEmpty()); launch++) {
            int kind = in.u8();
            if (kind == FRESH) {
                lives.endBrief();
            }
            boolean isShared = kind == WARM && !needsOwnLoad;
            Life life = isShared ? lives.warm() : lives.brief();
            Attempt attempt = new Attempt(in, launch, isExhaustive, standstill);
            Runnable body = () -> attempt.run(life, mutant, isShared);
            stuck = Watchdog.run(body, attempt::isOverdue, attempt::standsStill) == Watchdog.Result.STUCK;
            testsRun += attempt.started.size();
            failures.addAll(attempt.failures());
        }
        Guards.removeCreatedFiles();
        Footprint.write(out.i32(testsRun), Mutants.takeEnteredMethods());
        out.i32(failures.size());
        failures.forEach(out::append);
        writeHealth(out);
    }

    private void writeHealth(Output out) {
        out.bool(stuck).i32(lives.retained());
    }
}
