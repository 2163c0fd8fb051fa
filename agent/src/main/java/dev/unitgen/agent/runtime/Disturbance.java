package dev.unitgen.agent.runtime;

import java.util.Locale;
import java.util.TimeZone;

/**
 * Switches between worlds that differ in everything a test must not depend on.
 *
 * <p>Switch only while no thread is iterating over a hash table: its order changes at once.
 */
public final class Disturbance {
    private static final Locale REAL_LOCALE = Locale.getDefault();
    private static final Locale REAL_DISPLAY = Locale.getDefault(Locale.Category.DISPLAY);
    private static final Locale REAL_FORMAT = Locale.getDefault(Locale.Category.FORMAT);
    private static final TimeZone REAL_ZONE = TimeZone.getDefault();

    private Disturbance() {}

    /** Enters a world, from its start. Profile 0 is plain and fixed; the others are each odd in their own way. */
    public static void apply(int number) {
        Profile profile = Profile.numbered(number);
        Locale.setDefault(Locale.forLanguageTag(profile.languageTag));
        TimeZone.setDefault(TimeZone.getTimeZone(profile.zone));
        Clocks.fake(profile.startMillis, profile.stepNanos);
        Chance.steer(number, profile.luck);
        HashOrder.salt(profile.hashSalt);
        Machine.disguise(number);
    }

    /** Returns to the real world. */
    public static void off() {
        Locale.setDefault(REAL_LOCALE);
        Locale.setDefault(Locale.Category.DISPLAY, REAL_DISPLAY);
        Locale.setDefault(Locale.Category.FORMAT, REAL_FORMAT);
        TimeZone.setDefault(REAL_ZONE);
        Clocks.off();
        Chance.off();
        HashOrder.off();
        Machine.disguise(0);
    }

    /** Restarts the current profile's clock and random numbers. */
    public static void rewind() {
        Clocks.rewind();
        Chance.rewind();
    }

    /** Whether unseeded randomness was used since the last call. */
    public static boolean takeRandomRead() {
        return Chance.takeRead();
    }
}
