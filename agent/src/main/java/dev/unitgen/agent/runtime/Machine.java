package dev.unitgen.agent.runtime;

import java.io.File;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/**
 * Stands in for the methods of System and Runtime that describe the machine.
 *
 * <p>A disguised value differs as text but keeps its meaning, since libraries parse such values and cache the result:
 * a folder is the same folder, and a system or version is of the same family.
 */
public final class Machine {
    private static volatile int disguise;
    private static Properties atStart;

    private Machine() {}

    public static String getProperty(String key) {
        String value = System.getProperty(key);
        // A value that the user's code has set is its own to read back.
        return disguise != 0 && value != null && value.equals(atStart.get(key)) ? disguised(key, value) : value;
    }

    public static String getProperty(String key, String fallback) {
        String value = getProperty(key);
        return value == null ? fallback : value;
    }

    public static String getenv(String name) {
        String value = System.getenv(name);
        return disguise != 0 && value != null ? disguised(name, value) : value;
    }

    public static Map<String, String> getenv() {
        if (disguise == 0) {
            return System.getenv();
        }
        Map<String, String> environment = new HashMap<>();
        for (String name : System.getenv().keySet()) {
            environment.put(name, getenv(name));
        }
        environment.put("UNITGEN_PROFILE", Integer.toString(disguise));
        return Collections.unmodifiableMap(environment);
    }

    public static int availableProcessors(Runtime runtime) {
        int real = runtime.availableProcessors();
        if (disguise == 0) {
            return real;
        }
        return disguise == 1 ? 1 : real + disguise;
    }

    public static String lineSeparator(String real) {
        return disguise % 2 == 1 ? "\r\n" : real;
    }

    /** Disguise 0 is the real machine. */
    static void disguise(int number) {
        if (atStart == null) {
            atStart = (Properties) System.getProperties().clone();
        }
        disguise = number;
    }

    private static String disguised(String key, String value) {
        switch (key) {
            case "line.separator":
                return lineSeparator(value);
            case "user.dir":
            case "user.home":
            case "java.home":
            case "java.io.tmpdir":
            case "HOME":
            case "JAVA_HOME":
            case "PATH":
            case "PWD":
            case "TEMP":
            case "TMPDIR":
            case "USERPROFILE":
                return value + File.separator + ".";
            case "user.name":
            case "os.name":
            case "java.vendor":
            case "java.vm.name":
            case "java.vm.vendor":
            case "HOSTNAME":
            case "LANG":
            case "LOGNAME":
            case "SHELL":
            case "USER":
            case "USERNAME":
                return value + disguise;
            case "java.version":
            case "java.runtime.version":
            case "java.vm.version":
            case "os.version":
                return value.indexOf('.') < 0 ? value + ".0." + disguise : withLaterUpdate(value);
            default:
                return value;
        }
    }

    /** Adds a digit to the last number. */
    private static String withLaterUpdate(String version) {
        return version.replaceFirst("(?<=\\d)(?=\\D*$)", Integer.toString(disguise % 10));
    }
}
