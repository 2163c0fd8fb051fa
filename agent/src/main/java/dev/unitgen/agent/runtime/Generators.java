package dev.unitgen.agent.runtime;

import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicLong;

/** What the JDK's rewritten random generators call, to hand their unseeded draws over to {@link Chance}. */
public final class Generators {
    /** The gamma that marks an unseeded SplittableRandom. Any odd number with well-mixed bits would do. */
    public static final long UNSEEDED_GAMMA = 0xD1B54A32D192ED03L;

    /** Marks an unseeded Random, in a bit of its seed that it does not use and that setSeed clears. */
    private static final long UNSEEDED_BIT = 1L << 62;

    private Generators() {}

    public static void markUnseeded(AtomicLong seed) {
        seed.set(seed.get() | UNSEEDED_BIT);
    }

    public static long keepMark(long nextSeed, AtomicLong seed) {
        return nextSeed | (seed.get() & UNSEEDED_BIT);
    }

    public static int randomBits(int real, int bits, AtomicLong seed) {
        return (seed.get() & UNSEEDED_BIT) != 0 && Chance.replaces() ? (int) Chance.draw(bits) : real;
    }

    public static int unseededInt(int real) {
        return Chance.replaces() ? (int) Chance.draw(Integer.SIZE) : real;
    }

    public static long unseededLong(long real) {
        return Chance.replaces() ? Chance.draw(Long.SIZE) : real;
    }

    public static int splittableInt(int real, long gamma) {
        return gamma == UNSEEDED_GAMMA ? unseededInt(real) : real;
    }

    public static long splittableLong(long real, long gamma) {
        return gamma == UNSEEDED_GAMMA ? unseededLong(real) : real;
    }

    /** Where a SplittableRandom made without a seed starts; only the generators split from it depend on that. */
    public static long splittableSeed(long real) {
        return Chance.replaces() ? Chance.fairBits() : real;
    }

    public static int secureBits(int real, int bits, SecureRandom generator) {
        return replaces(generator) ? (int) Chance.draw(bits) : real;
    }

    /** Never extreme: these become keys and UUIDs, which code may rightly take to be unique. */
    public static void secureBytes(byte[] bytes, SecureRandom generator) {
        if (replaces(generator)) {
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) Chance.fairBits();
            }
        }
    }

    public static void enterRange() {
        Chance.enterRange();
    }

    public static int intInRange(int drawn, int origin, int bound) {
        return (int) Chance.leaveRange(drawn, origin, bound);
    }

    public static long longInRange(long drawn, long origin, long bound) {
        return Chance.leaveRange(drawn, origin, bound);
    }

    /** SHA1PRNG repeats once it is seeded, and code derives keys that way. */
    private static boolean replaces(SecureRandom generator) {
        return Chance.replaces() && !"SHA1PRNG".equals(generator.getAlgorithm());
    }
}
