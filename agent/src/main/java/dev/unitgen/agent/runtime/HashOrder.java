package dev.unitgen.agent.runtime;

/** The order in which the JDK's rewritten hash tables are visited. Where their entries are stored never changes. */
public final class HashOrder {
    private static boolean salted;
    private static int salt;

    private HashOrder() {}

    /** Permutes the indexes of a table. Hashtable's lengths are not powers of two, so it can only be mirrored. */
    public static int bucket(int index, int length) {
        int last = length - 1;
        if ((length & last) == 0) {
            return index ^ (salt & last);
        }
        return isOdd() ? last - index : index;
    }

    /** The direction of Set.of and Map.of, which the JDK picks anew in each JVM. */
    public static boolean reversed(boolean real) {
        return salted ? isOdd() : real;
    }

    /** Where Set.of and Map.of start, as a 32-bit fraction of their table. */
    public static long start(long real) {
        return salted ? (salt * 0x9E3779B9) & 0xFFFFFFFFL : real;
    }

    static void salt(int value) {
        salt = value;
        salted = true;
    }

    static void off() {
        salt = 0;
        salted = false;
    }

    private static boolean isOdd() {
        return (salt & 1) != 0;
    }
}
