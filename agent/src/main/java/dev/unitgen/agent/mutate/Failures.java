package dev.unitgen.agent.mutate;

/** Reads what a test threw, which may be as broken as the code that threw it. */
final class Failures {
    private static final int LONGEST_MESSAGE = 200;
    private static final int DEEPEST_CAUSE = 20;

    private Failures() {}

    /** One short line. */
    static String describe(Throwable thrown) {
        String text;
        try {
            text = thrown.toString();
            text = text.substring(0, Math.min(text.length(), LONGEST_MESSAGE)).replace('\n', ' ');
        } catch (Throwable messageFailed) {
            text = thrown.getClass().getName();
        }
        return "fails with " + text.replace("\r", "");
    }

    static boolean isOutOfMemory(Throwable thrown) {
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++) {
            if (cause instanceof OutOfMemoryError) {
                return true;
            }
            cause = cause.getCause();
        }
        return false;
    }
}
