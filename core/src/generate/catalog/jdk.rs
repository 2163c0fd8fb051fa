//! The part of the JDK that tests use: a person would reach for these, and none touches the machine.

use crate::model::{Class, Method};

/// One way to make a JDK value.
#[derive(Debug)]
pub struct Recipe {
    pub class: &'static str,
    pub member: &'static str,
    /// The descriptor's part between the parentheses.
    pub parameters: &'static str,
    /// Valid texts, where the only parameter is a string with a format of its own.
    pub samples: &'static [&'static str],
    /// Whether the code under test may write to it, so that a test keeps it in a variable to check.
    pub is_sink: bool,
}

impl Recipe {
    pub fn is_for(&self, class: &Class, method: &Method) -> bool {
        let parameters = method.descriptor[1..].split(')').next();
        class.name.as_str() == self.class && &*method.name == self.member && parameters == Some(self.parameters)
    }

    /// Whether any number can take the place of its samples.
    pub fn is_decimal(&self) -> bool {
        self.class == "java.math.BigDecimal"
    }
}

const NEW: &str = "<init>";
const STRING: &str = "Ljava/lang/String;";
const CHARS: &str = "Ljava/lang/CharSequence;";

const fn call(class: &'static str, member: &'static str, parameters: &'static str) -> Recipe {
    Recipe { class, member, parameters, samples: &[], is_sink: false }
}

const fn sink(class: &'static str, parameters: &'static str) -> Recipe {
    Recipe { is_sink: true, ..call(class, NEW, parameters) }
}

const fn parse(
    class: &'static str,
    member: &'static str,
    from: &'static str,
    samples: &'static [&'static str],
) -> Recipe {
    Recipe { samples, ..call(class, member, from) }
}

pub const FILE_IN_FOLDER: Recipe = Recipe {
    is_sink: true,
    ..parse("java.nio.file.Path", "resolve", STRING, &["data.txt", "other.txt", "sub/data.txt"])
};
pub const FILE_WITH_CONTENT: Recipe = Recipe {
    is_sink: true,
    ..call("java.nio.file.Files", "write", "Ljava/nio/file/Path;[B[Ljava/nio/file/OpenOption;")
};
pub const FILE_OF_PATH: Recipe = Recipe { is_sink: true, ..call("java.nio.file.Path", "toFile", "") };

/// Where several fit, the earlier is chosen more often.
pub const RECIPES: &[Recipe] = &[
    sink("java.lang.StringBuilder", ""),
    sink("java.lang.StringBuilder", STRING),
    sink("java.lang.StringBuffer", ""),
    sink("java.lang.StringBuffer", STRING),
    sink("java.io.StringWriter", ""),
    sink("java.io.ByteArrayOutputStream", ""),
    sink("java.text.ParsePosition", "I"),
    sink("java.text.FieldPosition", "I"),
    call("java.io.StringReader", NEW, STRING),
    call("java.io.BufferedReader", NEW, "Ljava/io/Reader;"),
    call("java.io.ByteArrayInputStream", NEW, "[B"),
    call("java.io.BufferedInputStream", NEW, "Ljava/io/InputStream;"),
    call("java.io.DataInputStream", NEW, "Ljava/io/InputStream;"),
    call("java.io.DataOutputStream", NEW, "Ljava/io/OutputStream;"),
    call("java.io.PrintWriter", NEW, "Ljava/io/Writer;"),
    call("java.io.PrintStream", NEW, "Ljava/io/OutputStream;"),
    call("java.nio.ByteBuffer", "wrap", "[B"),
    call("java.nio.CharBuffer", "wrap", "[C"),
    call("java.lang.RuntimeException", NEW, STRING),
    call("java.lang.IllegalArgumentException", NEW, STRING),
    call("java.lang.IllegalStateException", NEW, STRING),
    call("java.io.IOException", NEW, STRING),
    call("java.io.FileNotFoundException", NEW, STRING),
    call("java.sql.SQLException", NEW, STRING),
    call("java.util.concurrent.TimeoutException", NEW, STRING),
    call("java.lang.Exception", NEW, "Ljava/lang/String;Ljava/lang/Throwable;"),
    call("java.lang.Error", NEW, STRING),
    parse("java.math.BigDecimal", NEW, STRING, &["10", "1", "2.50", "0", "-1", "100", "0.01", "1000"]),
    call("java.math.BigInteger", "valueOf", "J"),
    call("java.util.Optional", "of", "Ljava/lang/Object;"),
    call("java.util.Optional", "empty", ""),
    call("java.util.OptionalInt", "of", "I"),
    call("java.util.OptionalLong", "of", "J"),
    call("java.util.OptionalDouble", "of", "D"),
    call("java.util.stream.Stream", "of", "[Ljava/lang/Object;"),
    call("java.util.stream.IntStream", "of", "[I"),
    call("java.util.stream.LongStream", "of", "[J"),
    call("java.util.stream.DoubleStream", "of", "[D"),
    call("java.util.List", "iterator", ""),
    call("java.util.List", "listIterator", ""),
    call("java.util.Collections", "enumeration", "Ljava/util/Collection;"),
    call("java.util.AbstractMap$SimpleEntry", NEW, "Ljava/lang/Object;Ljava/lang/Object;"),
    call("java.util.Comparator", "naturalOrder", ""),
    call("java.util.Comparator", "reverseOrder", ""),
    call("java.util.BitSet", "valueOf", "[J"),
    call("java.util.Random", NEW, "J"),
    call("java.util.Scanner", NEW, STRING),
    call("java.util.StringTokenizer", NEW, STRING),
    call("java.math.MathContext", NEW, "I"),
    call("java.sql.Timestamp", NEW, "J"),
    call("java.io.PushbackReader", NEW, "Ljava/io/Reader;"),
    call("java.io.PushbackInputStream", NEW, "Ljava/io/InputStream;"),
    call("java.io.BufferedWriter", NEW, "Ljava/io/Writer;"),
    call("java.util.regex.Pattern", "matcher", CHARS),
    call("java.util.Date", NEW, "J"),
    call("java.util.GregorianCalendar", NEW, "III"),
    call("java.util.concurrent.atomic.AtomicInteger", NEW, "I"),
    call("java.util.concurrent.atomic.AtomicLong", NEW, "J"),
    call("java.util.concurrent.atomic.AtomicBoolean", NEW, "Z"),
    call("java.util.concurrent.atomic.AtomicReference", NEW, "Ljava/lang/Object;"),
    call("java.util.concurrent.CompletableFuture", "completedFuture", "Ljava/lang/Object;"),
    parse("java.util.regex.Pattern", "compile", STRING, &["a", "[a-z]+", "\\d+", ",", ".*", "\\s"]),
    parse("java.util.UUID", "fromString", STRING, &["00000000-0000-0000-0000-000000000001"]),
    parse("java.util.Currency", "getInstance", STRING, &["EUR", "USD", "JPY"]),
    parse("java.util.TimeZone", "getTimeZone", STRING, &["UTC", "Europe/Paris"]),
    parse("java.net.URI", "create", STRING, &["https://example.com/a?b=c#d", "a/b", "file:/a"]),
    parse("java.io.File", NEW, STRING, &["missing.txt", "missing/data.csv"]),
    parse("java.nio.file.Paths", "get", "Ljava/lang/String;[Ljava/lang/String;", &["missing.txt", "missing/data.csv"]),
    parse("java.text.SimpleDateFormat", NEW, STRING, &["yyyy-MM-dd"]),
    parse("java.text.DecimalFormat", NEW, STRING, &["0.00"]),
    parse("java.time.LocalDate", "parse", CHARS, &["2020-01-15", "2020-02-29", "1999-12-31", "2021-06-06"]),
    parse("java.time.LocalTime", "parse", CHARS, &["10:15", "00:00", "23:59:59"]),
    parse("java.time.LocalDateTime", "parse", CHARS, &["2020-01-15T10:15", "1999-12-31T23:59"]),
    parse("java.time.Instant", "parse", CHARS, &["2020-01-15T10:15:00Z", "1970-01-01T00:00:00Z"]),
    parse("java.time.ZonedDateTime", "parse", CHARS, &["2020-01-15T10:15Z", "2021-06-06T23:00+02:00"]),
    parse("java.time.OffsetDateTime", "parse", CHARS, &["2020-01-15T10:15Z", "2021-06-06T23:00+02:00"]),
    parse("java.time.YearMonth", "parse", CHARS, &["2020-01", "1999-12"]),
    parse("java.time.ZoneId", "of", STRING, &["UTC", "Europe/Paris"]),
    parse("java.time.format.DateTimeFormatter", "ofPattern", STRING, &["yyyy-MM-dd"]),
    call("java.time.Duration", "ofSeconds", "J"),
    call("java.time.Duration", "ofDays", "J"),
    parse("java.time.MonthDay", "parse", CHARS, &["--01-15", "--02-29"]),
    call("java.time.Period", "ofDays", "I"),
    call("java.time.Year", "of", "I"),
    call("java.time.Clock", "fixed", "Ljava/time/Instant;Ljava/time/ZoneId;"),
];

/// Classes whose constants are of another type than themselves.
pub const CONSTANT_HOLDERS: &[&str] = &["java.nio.charset.StandardCharsets", "java.time.temporal.ChronoUnit"];

/// Each with the interface by which a variable holds it. Those with a defined order come first.
pub const CONTAINERS: &[(&str, &str)] = &[
    ("java.util.ArrayList", "java.util.List"),
    ("java.util.LinkedHashSet", "java.util.Set"),
    ("java.util.LinkedHashMap", "java.util.Map"),
    ("java.util.LinkedList", "java.util.List"),
    ("java.util.TreeSet", "java.util.SortedSet"),
    ("java.util.TreeMap", "java.util.SortedMap"),
    ("java.util.Stack", "java.util.List"),
    ("java.util.ArrayDeque", "java.util.Deque"),
    ("java.util.Properties", "java.util.Properties"),
    ("java.util.concurrent.ConcurrentHashMap", "java.util.concurrent.ConcurrentMap"),
    ("java.util.concurrent.LinkedBlockingQueue", "java.util.concurrent.BlockingQueue"),
];

/// Types through which the project's hidden classes, such as iterators, views and lambdas, are reached.
pub const CALLABLE: &[&str] = &[
    "java.lang.Iterable",
    "java.lang.Runnable",
    "java.lang.AutoCloseable",
    "java.util.Iterator",
    "java.util.Enumeration",
    "java.util.Map",
    "java.util.Map$Entry",
    "java.util.Comparator",
    "java.util.concurrent.Callable",
    "java.text.Format",
];

/// They wait, print, run on other threads or tell nothing about the project.
pub const NEVER_CALLED: &[&str] = &[
    "wait",
    "notify",
    "notifyAll",
    "getClass",
    "finalize",
    "printStackTrace",
    "getStackTrace",
    "fillInStackTrace",
    "getLocalizedMessage",
    "getSuppressed",
    "getDeclaringClass",
    "describeConstable",
    "parallel",
    "parallelStream",
    "spliterator",
    "take",
];
