package dev.unitgen.agent.sequence;

import dev.unitgen.agent.load.ProjectLoader;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** A subtype whose every method asks a {@link Mock}, and whose instances are made without a constructor. */
final class MockClass {
    static final String HANDLER = "unitgenHandler";

    private static final String METHODS = "unitgenMethods";
    private static final Type HANDLER_TYPE = Type.getType(BiFunction.class);
    private static final Type OBJECTS = Type.getType(Object[].class);

    /** What Mockito answers by default, where that is not null or a primitive's zero. */
    private static final Map<Class<?>, Supplier<Object>> EMPTY = new HashMap<>();

    static {
        Stream.<Class<?>>of(Iterable.class, Collection.class, List.class)
                .forEach(type -> EMPTY.put(type, LinkedList::new));
        Stream.<Class<?>>of(Set.class, HashSet.class).forEach(type -> EMPTY.put(type, HashSet::new));
        Stream.<Class<?>>of(Map.class, HashMap.class).forEach(type -> EMPTY.put(type, HashMap::new));
        EMPTY.put(ArrayList.class, ArrayList::new);
        EMPTY.put(Stream.class, Stream::empty);
        Stream.<Object>of(false, '\0', (byte) 0, (short) 0, 0, 0L, 0f, 0d, Duration.ZERO, Period.ZERO)
                .forEach(zero -> EMPTY.put(zero.getClass(), () -> zero));
        Stream.<Object>of(Optional.empty(), OptionalInt.empty(), OptionalLong.empty(), OptionalDouble.empty())
                .forEach(empty -> EMPTY.put(empty.getClass(), () -> empty));
    }

    /** One that a mock answers. */
    static final class Method {
        final String key;
        final boolean isVoid;
        final Supplier<Object> fallback;

        Method(String descriptor, Class<?> result) {
            key = descriptor.substring(0, descriptor.indexOf(')') + 1);
            isVoid = result == void.class;
            Object zero = isVoid ? null : Array.get(Array.newInstance(result, 1), 0);
            fallback = EMPTY.getOrDefault(result, () -> zero);
        }
    }

    private final Constructor<?> allocator;
    private final Field handler;

    MockClass(String name, Class<?> base, ProjectLoader loader) throws ReflectiveOperationException {
        Map<String, java.lang.reflect.Method> open = overridable(base);
        Class<?> type = loader.define(name, write(name, base, open.values()));
        List<Method> methods = new ArrayList<>();
        open.forEach((descriptor, method) -> methods.add(new Method(descriptor, method.getReturnType())));
        type.getField(METHODS).set(null, methods.toArray());
        handler = type.getField(HANDLER);

        // Named by text, since it is no part of the Java 8 API, though every JDK has it.
        Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
        allocator = (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                .invoke(factory.getMethod("getReflectionFactory").invoke(null), type, Object.class.getConstructor());
    }

    Object instance(Mock mock) throws ReflectiveOperationException {
        Object instance = allocator.newInstance();
        handler.set(instance, mock);
        return instance;
    }

    private static Map<String, java.lang.reflect.Method> overridable(Class<?> base) {
        List<java.lang.reflect.Method> all = new ArrayList<>();
        for (Class<?> level = base; level != null && level != Object.class; level = level.getSuperclass()) {
            all.addAll(Arrays.asList(level.getDeclaredMethods()));
        }
        all.addAll(Arrays.asList(base.getMethods()));
        Map<String, java.lang.reflect.Method> open = new LinkedHashMap<>();
        all.forEach(method -> open.putIfAbsent(method.getName() + Type.getMethodDescriptor(method), method));
        open.values()
                .removeIf(method -> method.isBridge()
                        || (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE | Modifier.FINAL)) != 0);
        open.keySet()
                .removeIf(method ->
                        method.matches("equals\\(Ljava/lang/Object;\\).*|(hashCode|toString|finalize)\\(\\).*"));
        return open;
    }

    private static byte[] write(String name, Class<?> base, Collection<java.lang.reflect.Method> methods) {
        Type self = Type.getObjectType(name.replace('.', '/'));
        ClassWriter writer = StubClass.subtype(self, base);
        writer.visitField(
                Opcodes.ACC_PUBLIC | Opcodes.ACC_TRANSIENT, HANDLER, HANDLER_TYPE.getDescriptor(), null, null);
        writer.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, METHODS, OBJECTS.getDescriptor(), null, null);
        int number = 0;
        for (java.lang.reflect.Method method : methods) {
            GeneratorAdapter body = StubClass.open(writer, method.getName() + Type.getMethodDescriptor(method));
            body.loadThis();
            body.getField(self, HANDLER, HANDLER_TYPE);
            body.getStatic(self, METHODS, OBJECTS);
            body.push(number++);
            body.visitInsn(Opcodes.AALOAD);
            body.loadArgArray();
            String apply = "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;";
            body.visitMethodInsn(Opcodes.INVOKEINTERFACE, HANDLER_TYPE.getInternalName(), "apply", apply, true);
            StubClass.closeWithAnswer(body);
        }
        // The class's name marks the text as one that no test can assert.
        GeneratorAdapter text = StubClass.open(writer, "toString()Ljava/lang/String;");
        text.push(name);
        StubClass.closeWithAnswer(text);
        return writer.toByteArray();
    }
}
