package dev.unitgen.agent.disturb;

import static dev.unitgen.agent.patch.Code.argument;
import static dev.unitgen.agent.patch.Code.assign;
import static dev.unitgen.agent.patch.Code.call;
import static dev.unitgen.agent.patch.Code.constant;
import static dev.unitgen.agent.patch.Code.field;
import static dev.unitgen.agent.patch.Code.instructions;
import static dev.unitgen.agent.patch.Code.self;
import static dev.unitgen.agent.patch.Methods.in;

import dev.unitgen.agent.patch.Code;
import dev.unitgen.agent.patch.Methods;
import dev.unitgen.agent.patch.Patch;
import dev.unitgen.agent.runtime.Clocks;
import dev.unitgen.agent.runtime.Generators;
import dev.unitgen.agent.runtime.HashOrder;
import dev.unitgen.agent.runtime.Machine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** Where the JDK reads the clock, draws random numbers or walks a hash table, and what steps in there. */
public final class DisturbanceTable {
    private static final String RANDOM = "java/util/Random";
    private static final String THREAD_LOCAL = "java/util/concurrent/ThreadLocalRandom";
    private static final String SPLITTABLE = "java/util/SplittableRandom";
    private static final String SECURE = "java/security/SecureRandom";

    private DisturbanceTable() {}

    public static List<Patch> patches() {
        List<Patch> patches = new ArrayList<>(clocks());
        patches.addAll(draws());
        patches.addAll(ranges());
        patches.addAll(hashOrder());
        patches.add(in("java/lang/System", "lineSeparator").atExit(call(Machine.class, "lineSeparator")));
        return patches;
    }

    /** Only what tells the date. Timed waits keep the real clock. */
    private static List<Patch> clocks() {
        Code millis = call(Clocks.class, "millis");
        String calendars = "java/util/Date java/util/GregorianCalendar java/util/JapaneseImperialCalendar";
        String others = "sun/util/locale/provider/CalendarProviderImpl java/text/SimpleDateFormat";
        Methods clocks = in(
                "java/time/Clock java/time/Clock$SystemClock java/time/Clock$SystemInstantSource",
                "millis instant currentInstant");
        return Arrays.asList(
                in(calendars, "<init>").afterCall("currentTimeMillis", millis),
                in(others, "getInstance initializeDefaultCentury").afterCall("currentTimeMillis", millis),
                clocks.afterCall("currentTimeMillis", millis),
                clocks.beforeCall("getNanoTimeAdjustment", instructions(Opcodes.DUP2)),
                clocks.afterCall("getNanoTimeAdjustment", call(Clocks.class, "nanosSince")));
    }

    private static List<Patch> draws() {
        Code seed = field("seed", "Ljava/util/concurrent/atomic/AtomicLong;");
        Code gamma = field("gamma", "J");
        String drawing = "next nextInt nextLong nextDouble nextFloat nextBoolean internalNextInt internalNextLong";
        return Arrays.asList(
                in(RANDOM, "<init>()").atExit(seed, generators("markUnseeded")),
                in(RANDOM, "next").beforeCall("compareAndSet", seed, generators("keepMark")),
                in(RANDOM, "next").atExit(argument(0), seed, generators("randomBits")),
                in(THREAD_LOCAL, drawing).afterCall("mix32", generators("unseededInt")),
                in(THREAD_LOCAL, drawing).afterCall("mix64 mixMurmur64", generators("unseededLong")),
                in(SPLITTABLE, "<init>()").afterCall("getAndAdd", generators("splittableSeed")),
                in(SPLITTABLE, "<init>()").atExit(assign("gamma", Generators.UNSEEDED_GAMMA)),
                in(SPLITTABLE, drawing).afterCall("mix32", gamma, generators("splittableInt")),
                in(SPLITTABLE, drawing).afterCall("mix64", gamma, generators("splittableLong")),
                in(SECURE, "next").atExit(argument(0), self(), generators("secureBits")),
                in(SECURE, "nextBytes").atExit(argument(0), self(), generators("secureBytes")));
    }

    private static List<Patch> ranges() {
        String classes = RANDOM + " " + THREAD_LOCAL + " " + SPLITTABLE;
        String support = "jdk/internal/util/random/RandomSupport";
        String ints = "boundedNextInt(Ljava/util/random/RandomGenerator;";
        String longs = "boundedNextLong(Ljava/util/random/RandomGenerator;";
        List<Patch> patches = new ArrayList<>();
        addRange(patches, in(classes, "nextInt(I)"), constant(0), argument(0), "intInRange");
        addRange(patches, in(classes, "nextLong(J)"), constant(0L), argument(0), "longInRange");
        addRange(patches, in(classes, "internalNextInt"), argument(0), argument(1), "intInRange");
        addRange(patches, in(classes, "internalNextLong"), argument(0), argument(1), "longInRange");
        addRange(patches, in(support, ints + "I)"), constant(0), argument(1), "intInRange");
        addRange(patches, in(support, longs + "J)"), constant(0L), argument(1), "longInRange");
        addRange(patches, in(support, ints + "II)"), argument(1), argument(2), "intInRange");
        addRange(patches, in(support, longs + "JJ)"), argument(1), argument(2), "longInRange");
        return patches;
    }

    private static void addRange(List<Patch> patches, Methods methods, Code origin, Code bound, String hook) {
        patches.add(methods.atEntry(generators("enterRange")));
        patches.add(methods.atExit(origin, bound, generators(hook)));
    }

    private static List<Patch> hashOrder() {
        // From (table, index) to (table, bucket(index, table.length)).
        Code[] bucket = {
            instructions(Opcodes.SWAP, Opcodes.DUP_X1, Opcodes.ARRAYLENGTH), call(HashOrder.class, "bucket")
        };
        String views = "java/util/HashMap$KeySet java/util/HashMap$Values java/util/HashMap$EntrySet";
        String spliterators = "java/util/HashMap$KeySpliterator java/util/HashMap$ValueSpliterator"
                + " java/util/HashMap$EntrySpliterator";
        Methods maps = in(
                "java/util/HashMap java/util/Hashtable",
                "forEach replaceAll keysToArray valuesToArray internalWriteEntries");
        Methods immutables = in(
                "java/util/ImmutableCollections$Set12 java/util/ImmutableCollections$Set12$1"
                        + " java/util/ImmutableCollections$SetN$SetNIterator"
                        + " java/util/ImmutableCollections$MapN$MapNIterator",
                "*");
        return Arrays.asList(
                maps.beforeArrayRead(bucket),
                in(views, "forEach").beforeArrayRead(bucket),
                in(spliterators, "forEachRemaining tryAdvance").beforeArrayRead(bucket),
                in("java/util/HashMap$HashIterator", "<init> nextNode").beforeArrayRead(bucket),
                in("java/util/Hashtable$Enumerator", "hasMoreElements nextElement")
                        .beforeArrayRead(bucket),
                in("java/util/concurrent/ConcurrentHashMap$Traverser", "advance")
                        .beforeCall("tabAt", bucket),
                immutables.afterStaticRead("REVERSE", call(HashOrder.class, "reversed")),
                immutables.afterStaticRead("SALT32L", call(HashOrder.class, "start")));
    }

    private static Code generators(String hook) {
        return call(Generators.class, hook);
    }
}
