package dev.unitgen.agent.contract;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A call of a getter in a condition. */
final class Query {
    private final String name;
    private Method linked;

    Query(String name) {
        this.name = name;
    }

    /** The first value is the one that is asked. */
    Object ask(Frame frame, Object[] values) throws ReflectiveOperationException {
        Object[] arguments = Arrays.copyOfRange(values, 1, values.length);
        if (linked == null || !linked.getDeclaringClass().isInstance(values[0])) {
            // The JDK's own classes are often hidden, so the most general declaration is the one to call.
            linked = withSupertypes(values[0].getClass())
                    .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                    .filter(method -> method.getName().equals(name) && takes(method, arguments))
                    .reduce((own, general) -> isPublic(general) || !isPublic(own) ? general : own)
                    .orElseThrow(() -> new NoSuchMethodException(name));
            linked.setAccessible(true);
        }
        return linked.invoke(frame.askable(values[0]), arguments);
    }

    private static boolean isPublic(Method method) {
        return Modifier.isPublic(
                method.getModifiers() & method.getDeclaringClass().getModifiers());
    }

    private static boolean takes(Method method, Object[] arguments) {
        MethodType type =
                MethodType.methodType(void.class, method.getParameterTypes()).wrap();
        return type.parameterCount() == arguments.length
                && IntStream.range(0, arguments.length)
                        .allMatch(i ->
                                arguments[i] == null || type.parameterType(i).isInstance(arguments[i]));
    }

    private static Stream<Class<?>> withSupertypes(Class<?> type) {
        Stream<Class<?>> above = Stream.concat(Stream.of(type.getSuperclass()), Stream.of(type.getInterfaces()));
        return Stream.concat(Stream.of(type), above.filter(one -> one != null).flatMap(Query::withSupertypes));
    }
}
