package dev.unitgen.oracles;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Takes the weaver's frames out of a stack trace, so that reports lead to the test's own line. */
final class Traces implements Oracle {
    private static final String MOVED_BODY = "_aroundBody\\d+$";

    private Traces() {}

    static <T extends Throwable> T tidy(T thrown) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable link = thrown; link != null && seen.add(link); link = link.getCause()) {
            link.setStackTrace(written(link.getStackTrace()));
        }
        return thrown;
    }

    private static StackTraceElement[] written(StackTraceElement[] trace) {
        List<StackTraceElement> frames = new ArrayList<>();
        boolean isWrapper = false;
        for (StackTraceElement frame : trace) {
            String type = frame.getClassName();
            String method = frame.getMethodName();
            boolean isAdvice = method.endsWith("$advice");
            if (!isWrapper && !isAdvice && !type.startsWith("dev.unitgen.oracles.") && !method.startsWith("ajc$")) {
                String written = method.replaceFirst(MOVED_BODY, "");
                frames.add(new StackTraceElement(type, written, frame.getFileName(), frame.getLineNumber()));
            }
            isWrapper = isAdvice;
        }
        return frames.toArray(new StackTraceElement[0]);
    }
}
