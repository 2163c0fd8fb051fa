package dev.unitgen.agent.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What JUnit found when it searched a class for methods with some annotation, kept as long as the class lives. */
public final class AnnotatedMethods extends ClassValue<Map<List<Object>, List<?>>> {
    private static final AnnotatedMethods FOUND = new AnnotatedMethods();

    private AnnotatedMethods() {}

    /** Null for a search that has not been made. */
    public static List<?> recall(Class<?> type, Object annotation, Object order) {
        List<?> methods = type == null ? null : FOUND.get(type).get(Arrays.asList(annotation, order));
        return methods == null ? null : new ArrayList<>(methods);
    }

    public static List<?> remember(List<?> methods, Class<?> type, Object annotation, Object order) {
        FOUND.get(type).put(Arrays.asList(annotation, order), new ArrayList<>(methods));
        return methods;
    }

    @Override
    protected Map<List<Object>, List<?>> computeValue(Class<?> type) {
        return new ConcurrentHashMap<>();
    }
}
