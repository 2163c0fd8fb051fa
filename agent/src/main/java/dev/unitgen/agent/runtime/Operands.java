package dev.unitgen.agent.runtime;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.temporal.TemporalAccessor;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Records what the code compared with what, so that the search can put one in place of the other. Operands are longs,
 * doubles, strings, classes, patterns, decimals and points in time.
 */
public final class Operands {
    private static final int MAX_PAIRS = 400;
    private static final int MAX_PAIRS_A_SITE = 6;
    private static final int MAX_ALTERNATIVES_A_SITE = 60;
    private static final int MAX_TEXT = 200;

    private static final Set<Map.Entry<Object, Object>> PAIRS = new LinkedHashSet<>();
    private static final Map<Integer, Integer> PAIRS_BY_SITE = new HashMap<>();

    static boolean recording;

    private Operands() {}

    /** A regular expression that a text should match. */
    public static final class Format {
        public final String pattern;

        Format(String pattern) {
            this.pattern = pattern;
        }
    }

    public static synchronized void start() {
        PAIRS.clear();
        PAIRS_BY_SITE.clear();
        recording = true;
    }

    public static synchronized List<Map.Entry<Object, Object>> stop() {
        recording = false;
        return new ArrayList<>(PAIRS);
    }

    /** Runs before a text is searched for a part. */
    public static void search(Object text, Object part, int site) {
        if (recording) {
            equal(text, part, site);
        }
    }

    public static void search(Object text, int character, int site) {
        if (recording) {
            equal(text, String.valueOf((char) character), site);
        }
    }

    /** Runs before a text is matched or parsed. The format is a pattern, or the text of one. */
    public static void match(Object format, Object text, int site) {
        if (recording && format != null && text != null) {
            equal(text, new Format(format.toString()), site);
        }
    }

    /** Runs before a key is looked up in a map, a collection or an enum. */
    public static void lookUp(Object container, Object key, int site) {
        if (!recording || container == null) {
            return;
        }
        int tried = 0;
        for (Object present : keysOf(container)) {
            if (++tried > MAX_ALTERNATIVES_A_SITE) {
                break;
            }
            alternative(key, present instanceof Enum ? ((Enum<?>) present).name() : present, site);
        }
    }

    private static Iterable<?> keysOf(Object container) {
        if (container instanceof Class && ((Class<?>) container).isEnum()) {
            return Arrays.asList(((Class<?>) container).getEnumConstants());
        }
        // Walking the user's own container, even behind a JDK view, would run the user's code.
        Class<?> type = container.getClass();
        if (type.getClassLoader() == null && !type.getName().startsWith("java.util.Collections$Synchronized")) {
            if (container instanceof Map) {
                return ((Map<?, ?>) container).keySet();
            }
            if (container instanceof Collection) {
                return (Collection<?>) container;
            }
        }
        return new ArrayList<>();
    }

    static void integers(long left, long right, int site) {
        equal(left, right, site);
    }

    static void equal(Object left, Object right, int site) {
        record(left, right, site, MAX_PAIRS_A_SITE);
    }

    static void alternative(Object actual, Object wanted, int site) {
        record(actual, wanted, site, MAX_ALTERNATIVES_A_SITE);
    }

    private static synchronized void record(Object left, Object right, int site, int limit) {
        int known = PAIRS_BY_SITE.getOrDefault(site, 0);
        if (known >= limit || PAIRS.size() >= MAX_PAIRS) {
            return;
        }
        Object first = plain(left);
        Object second = plain(right);
        if (first == null && second == null) {
            return;
        }
        // Against null or an object, the plain side is still worth trying.
        if (PAIRS.add(new AbstractMap.SimpleEntry<>(first == null ? second : first, second == null ? first : second))) {
            PAIRS_BY_SITE.put(site, known + 1);
        }
    }

    private static Object plain(Object value) {
        if (value instanceof String || value instanceof StringBuilder || value instanceof StringBuffer) {
            return ((CharSequence) value).length() <= MAX_TEXT ? value.toString() : null;
        }
        if (value instanceof Character) {
            return (long) (Character) value;
        }
        if (value instanceof TemporalAccessor && value.getClass().getClassLoader() == null) {
            return value.toString();
        }
        if (value instanceof Double || value instanceof Float || value instanceof BigDecimal) {
            return ((Number) value).doubleValue();
        }
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        if (value instanceof BigInteger || value instanceof Duration) {
            return value instanceof Duration ? ((Duration) value).getSeconds() : ((BigInteger) value).longValue();
        }
        return value instanceof Class || value instanceof Format ? value : null;
    }
}
