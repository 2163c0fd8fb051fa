package dev.unitgen.agent.runtime;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Tells who asked for a guarded action: the JDK, the worker or the user's code. */
final class CallStack {
    private static final String WORKER = "dev.unitgen.agent.";
    private static final String[] REFLECTION = {
        "java.lang.reflect.", "java.lang.invoke.", "sun.reflect.", "jdk.internal.reflect."
    };
    /** Classes that only pass a caller's request on to the guarded method. */
    private static final List<String> RELAYS =
            Arrays.asList("java.lang.System", "java.lang.Runtime", "java.util.Properties", "java.util.Hashtable");
    /** Methods that run a method reference such as System::setProperty, whose own frame is hidden. */
    private static final String[] CALLBACK_RUNNERS = {"forEach", "ifPresent", "accept"};

    private static final Map<String, Boolean> IN_JDK = new ConcurrentHashMap<>();

    /** Starts at the caller of the guarded method. */
    private final List<StackTraceElement> callers;

    CallStack() {
        List<StackTraceElement> frames = Arrays.asList(new Throwable().getStackTrace());
        int guarded = 0;
        while (frames.get(guarded).getClassName().startsWith(WORKER) && guarded < frames.size() - 1) {
            guarded++;
        }
        callers = frames.subList(guarded + 1, frames.size());
    }

    /** Whether the user's code called the guarded method itself, and not some part of the JDK that needs it. */
    boolean calledByUser() {
        for (StackTraceElement frame : callers) {
            boolean relays = RELAYS.contains(frame.getClassName())
                    || isReflection(frame)
                    || (isJdk(frame) && startsWithAny(frame.getMethodName(), CALLBACK_RUNNERS));
            if (!relays) {
                return !isJdk(frame) && !beganInWorker();
            }
        }
        return true;
    }

    /** Whether the nearest caller outside the JDK is the worker. What it calls by reflection is a generated call. */
    boolean beganInWorker() {
        for (StackTraceElement frame : callers) {
            if (isReflection(frame) || !isJdk(frame)) {
                return frame.getClassName().startsWith(WORKER);
            }
        }
        return false;
    }

    boolean initialisesJdk() {
        for (StackTraceElement frame : callers) {
            if (!isJdk(frame)) {
                return false;
            }
            if (frame.getMethodName().equals("<clinit>")) {
                return true;
            }
        }
        return false;
    }

    boolean passesThrough(String classPrefix) {
        for (StackTraceElement frame : callers) {
            if (frame.getClassName().startsWith(classPrefix)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isReflection(StackTraceElement frame) {
        return startsWithAny(frame.getClassName(), REFLECTION);
    }

    /** Asks the JDK's loader, because libraries also use names such as javax and com.sun. */
    private static boolean isJdk(StackTraceElement frame) {
        String name = frame.getClassName();
        Boolean known = IN_JDK.get(name);
        if (known == null) {
            known = !name.startsWith(WORKER) && platformDefines(name);
            IN_JDK.put(name, known);
        }
        return known;
    }

    private static boolean platformDefines(String name) {
        try {
            Class.forName(name, false, ClassLoader.getSystemClassLoader().getParent());
            return true;
        } catch (ClassNotFoundException notInJdk) {
            return false;
        }
    }

    private static boolean startsWithAny(String text, String[] prefixes) {
        for (String prefix : prefixes) {
            if (text.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
