package dev.unitgen.agent.sequence;

import dev.unitgen.agent.runtime.Probes;
import java.util.regex.Pattern;

/** Tells the messages that a test may assert from the JVM's and the JDK's, which change between versions. */
final class Messages {
    private static final Pattern NAMES_EXCEPTION = Pattern.compile("java\\.\\w+\\.\\w+(Exception|Error)");
    private static final Pattern JDK = Pattern.compile("(java|javax|jdk|sun|com\\.sun)\\.");

    private Messages() {}

    /** Null unless the project wrote it. */
    static String own(Throwable thrown) {
        try {
            String text = thrown == null ? null : thrown.getMessage();
            if (text == null || !Observations.isWritable(text) || !Probes.wasRaised(thrown) && !isFromCheck(thrown)) {
                return null;
            }
            Throwable cause = thrown.getCause();
            boolean quotesJdk =
                    cause != null && text.contains(String.valueOf(cause.getMessage())) && !isFromTest(cause);
            return quotesJdk || NAMES_EXCEPTION.matcher(text).find() ? null : text;
        } catch (RuntimeException | Error unreadable) {
            return null;
        }
    }

    static boolean isJdk(StackTraceElement frame) {
        return JDK.matcher(frame.getClassName()).lookingAt();
    }

    /** Whether the sequence made it, for a mock to throw. */
    private static boolean isFromTest(Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (!frame.getClassName().contains(".reflect.")
                    && !frame.getClassName().startsWith("java.lang.invoke.")) {
                return frame.getClassName().equals(Member.class.getName());
            }
        }
        return false;
    }

    /** A helper such as {@code requireNonNull} throws with its caller's words. */
    private static boolean isFromCheck(Throwable thrown) {
        StackTraceElement[] stack = thrown.getStackTrace();
        if (stack.length == 0) {
            return false;
        }
        return stack[0].getMethodName().equals("requireNonNull") || !isJdk(stack[0]) && !Outcome.isRaisedByJvm(thrown);
    }
}
