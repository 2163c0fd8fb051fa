package dev.unitgen.agent;

import dev.unitgen.agent.compile.Compile;
import dev.unitgen.agent.junit.TestCommands;
import dev.unitgen.agent.load.ClassPath;
import dev.unitgen.agent.load.MutantCommands;
import dev.unitgen.agent.mutate.MutationCommands;
import dev.unitgen.agent.runtime.Guards;
import dev.unitgen.agent.sequence.SequenceCommands;
import dev.unitgen.agent.wire.Command;
import dev.unitgen.agent.wire.Connection;
import dev.unitgen.agent.wire.Watchdog;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;

/** The main class of a worker JVM: answers the core's requests until the core hangs up. */
public final class Worker {
    private static final int START = 0;
    private static final int TARGET = 10;
    private static final int EXPLORE = 11;
    private static final int REPLAY = 12;
    private static final int OBSERVE = 13;
    private static final int OBSERVE_AFRESH = 14;
    private static final int COMPILE = 20;
    private static final int PREPARE_TESTS = 21;
    private static final int RUN_TESTS = 22;
    private static final int KILL_MUTANTS = 23;
    private static final int OPEN_MUTANTS = 40;
    private static final int LIST_METHODS = 41;
    private static final int RECORD_CLASS = 42;
    private static final int PROTECT_FILES = 43;
    private static final int TRY_MUTANT = 44;
    private static final int DROP_WARM_LIFE = 45;
    private static final int OPEN_SWAPS = 46;
    private static final int LIST_MUTANTS = 60;
    private static final int HASH_METHODS = 61;
    private static final int LIST_ALLOCATIONS = 62;

    private final Map<Integer, Command> commands = new HashMap<>();

    private Worker() {
        commands.put(START, (in, out) -> {
            addCommands(new ClassPath(in.string(), in.strings()));
            out.strings(Guards.active());
        });
    }

    /** The numbers are those of {@code Opcode} in the core. */
    private void addCommands(ClassPath classPath) {
        SequenceCommands sequences = new SequenceCommands(classPath.withBudgetedDependencies());
        commands.put(TARGET, sequences::target);
        commands.put(EXPLORE, sequences::explore);
        commands.put(REPLAY, sequences::replay);
        commands.put(OBSERVE, (in, out) -> sequences.observe(in, out, false));
        commands.put(OBSERVE_AFRESH, (in, out) -> sequences.observe(in, out, true));
        TestCommands tests = new TestCommands(classPath);
        commands.put(COMPILE, new Compile());
        commands.put(PREPARE_TESTS, tests::prepare);
        commands.put(RUN_TESTS, tests::run);
        commands.put(KILL_MUTANTS, tests::kill);
        MutationCommands mutation = new MutationCommands(classPath);
        commands.put(OPEN_MUTANTS, mutation::open);
        commands.put(OPEN_SWAPS, mutation::openSwaps);
        commands.put(LIST_METHODS, mutation::listMethods);
        commands.put(RECORD_CLASS, mutation::record);
        commands.put(PROTECT_FILES, mutation::protectFiles);
        commands.put(TRY_MUTANT, mutation::attempt);
        commands.put(DROP_WARM_LIFE, mutation::dropWarmLife);
        MutantCommands mutants = new MutantCommands(classPath);
        commands.put(LIST_MUTANTS, mutants::list);
        commands.put(LIST_ALLOCATIONS, mutants::listAllocations);
        commands.put(HASH_METHODS, mutants::hash);
    }

    /** Takes the paths of the request pipe and of the reply pipe. */
    public static void main(String[] args) throws IOException {
        Connection connection = new Connection(args[0], args[1], Worker::halt);
        PrintStream log = System.err;
        System.setOut(new PrintStream(new Discard()));
        System.setErr(new PrintStream(new Discard()));
        Watchdog.start();
        Worker worker = new Worker();
        try {
            while (true) {
                connection.serve((in, out) -> worker.commands.get(in.u8()).handle(in, out));
            }
        } catch (Throwable fatal) {
            fatal.printStackTrace(log);
        } finally {
            halt();
        }
    }

    /** Skips shutdown hooks, which may be the user's. Tries again if a running command rearms the guards. */
    private static void halt() {
        try {
            Guards.disarm();
            Runtime.getRuntime().halt(1);
        } finally {
            halt();
        }
    }

    private static final class Discard extends OutputStream {
        @Override
        public void write(int oneByte) {}

        @Override
        public void write(byte[] bytes, int offset, int length) {}
    }
}
