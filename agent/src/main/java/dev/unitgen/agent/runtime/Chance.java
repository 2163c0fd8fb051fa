package dev.unitgen.agent.runtime;

/** The one repeatable stream behind every unseeded generator, with runs of extreme values in some profiles. */
final class Chance {
    enum Luck {
        FAIR,
        LOW,
        HIGH
    }

    /** Each period ends in fair draws, so that a loop which rejects extreme values ends. */
    private static final int PERIOD = 32;

    private static final int EXTREME_RUN = 24;
    /** An extreme draw keeps its bits below these, so that two draws still differ. */
    private static final int EXTREME_BITS = 16;

    private static volatile boolean steered;
    private static Luck luck = Luck.FAIR;
    private static long seed;
    // Threads that race on these are not repeatable anyway.
    private static long state;
    private static long draws;
    private static long drawsBeforeRange;
    private static Thread drewInRange;
    private static boolean read;

    private Chance() {}

    static void steer(int profile, Luck profileLuck) {
        seed = profile;
        luck = profileLuck;
        rewind();
        steered = true;
    }

    static void off() {
        steered = false;
    }

    static void rewind() {
        state = seed << 32;
        draws = 0;
    }

    static boolean takeRead() {
        boolean wasRead = read;
        read = false;
        return wasRead;
    }

    /** Notes a use of unseeded randomness, and says whether to replace its result. */
    static boolean replaces() {
        read = true;
        return steered;
    }

    /** An unsigned number of 1 to 64 bits. */
    static long draw(int bits) {
        drewInRange = Thread.currentThread();
        long fair = fairBits() >>> (Long.SIZE - bits);
        if (!isExtreme(draws++)) {
            return fair;
        }
        long low = fair >>> Math.min(bits, EXTREME_BITS);
        return luck == Luck.LOW ? low : (-1L >>> (Long.SIZE - bits)) - low;
    }

    /** SplitMix64. */
    static long fairBits() {
        long mixed = state += 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    static void enterRange() {
        drewInRange = null;
        drawsBeforeRange = draws;
    }

    /** Extreme bits do not survive a remainder, so a number in a range is moved to its end afterwards. */
    static long leaveRange(long drawn, long origin, long bound) {
        if (drewInRange != Thread.currentThread() || origin >= bound) {
            return drawn;
        }
        // However often the JDK rejected a draw, the caller got one number.
        draws = drawsBeforeRange + 1;
        if (!isExtreme(drawsBeforeRange)) {
            return drawn;
        }
        return luck == Luck.LOW ? origin : bound - 1;
    }

    private static boolean isExtreme(long draw) {
        return luck != Luck.FAIR && draw % PERIOD < EXTREME_RUN;
    }
}
