package dev.unitgen.agent.runtime;

import dev.unitgen.agent.runtime.Chance.Luck;
import java.time.Instant;

/** One world: its clock, locale, time zone, luck and hash order. */
final class Profile {
    /**
     * The dates cover every weekday, a leap day and a turn of the year. Steps far below a millisecond give the equal
     * readings of a fast machine. The salt -1 reverses a table; the others flip different bits of a bucket's index.
     */
    private static final Profile[] TABLE = {
        new Profile("2025-06-11T10:20:30.400Z", 1_000_000, "en-US", "UTC", Luck.FAIR, 0),
        new Profile("2041-12-31T09:59:58.999Z", 1_000, "tr-TR", "Pacific/Kiritimati", Luck.LOW, -1),
        new Profile("2004-02-29T14:07:03.001Z", 1_103_000_000, "de-DE", "Pacific/Pago_Pago", Luck.HIGH, 0x55555555),
        new Profile("2033-08-06T13:11:45.678Z", 7_000_000, "th-TH-u-nu-thai", "Asia/Kolkata", Luck.FAIR, 0x2AAAAAAA),
        new Profile("2019-04-01T02:30:00.000Z", 10_000, "ar-EG", "America/St_Johns", Luck.FAIR, 0x33333333),
        new Profile("2087-10-16T03:42:17.250Z", 61_000_000, "ja-JP", "Australia/Lord_Howe", Luck.FAIR, 0x4CCCCCCC),
        new Profile("1999-01-22T20:55:09.837Z", 250_000, "fr-FR", "Europe/Paris", Luck.FAIR, 0x69696969),
    };

    final long startMillis;
    final long stepNanos;
    final String languageTag;
    final String zone;
    final Luck luck;
    final int hashSalt;

    private Profile(String start, long stepNanos, String languageTag, String zone, Luck luck, int hashSalt) {
        this.startMillis = Instant.parse(start).toEpochMilli();
        this.stepNanos = stepNanos;
        this.languageTag = languageTag;
        this.zone = zone;
        this.luck = luck;
        this.hashSalt = hashSalt;
    }

    /** Numbers past the table go round its odd rows again. */
    static Profile numbered(int number) {
        return TABLE[number == 0 ? 0 : 1 + (number - 1) % (TABLE.length - 1)];
    }
}
