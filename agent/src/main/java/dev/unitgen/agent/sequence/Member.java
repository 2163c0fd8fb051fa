package dev.unitgen.agent.sequence;

import dev.unitgen.agent.contract.Callee;
import dev.unitgen.agent.contract.Contract;
import dev.unitgen.agent.wire.Input;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Type;

/** Something that a sequence can call, found by reflection when it is first used. */
final class Member {
    /** The order is part of the protocol. */
    enum Kind {
        CONSTRUCTOR,
        METHOD,
        FIELD,
        STUB,
        ASSIGNMENT,
        FIRST_ELEMENT,
        /** A constructor without parameters, after which fields are set. */
        INJECTION,
        SCRATCH,
        MOCK,
        RETURNS,
        ECHOES,
        THROWS,
        CALLS,
        CAPTURED
    }

    private interface Invoker {
        Object invoke(Object receiver, Object[] arguments) throws ReflectiveOperationException;
    }

    private static final ClassLoader PLATFORM =
            ClassLoader.getSystemClassLoader().getParent();

    final Kind kind;
    final String name;
    final String descriptor;

    /** What a call adds to the size of a sequence. */
    final int size;

    private final String owner;

    /** A stub's methods, the injected fields as {@code class#name}, or the number of a mocked method's argument. */
    private final List<String> details;

    /** The core's own. */
    private final int number;

    /** Null unless its Javadoc states a condition. */
    private final Contract contract;

    private final Linker linker;
    private Invoker linked;

    Member(Input in, Linker linker) {
        this.number = in.i32();
        this.kind = Kind.values()[in.u8()];
        this.owner = in.string();
        this.name = in.string();
        this.descriptor = in.string();
        this.details = in.strings();
        this.size = in.u8();
        Callee callee = new Callee(owner, name, type -> type.getName().contains(Linker.STUB_NAME));
        this.contract = in.bool() ? new Contract(in, callee) : null;
        this.linker = linker;
    }

    void unlink() {
        linked = null;
    }

    Object invoke(Object receiver, Object[] arguments) throws ReflectiveOperationException {
        if (linked == null) {
            linked = kind.compareTo(Kind.MOCK) > 0 ? linkToMock() : link(load(owner));
        }
        for (Object argument : arguments) {
            linker.outcome().passesNull |= argument == null;
        }
        if (contract == null) {
            return linked.invoke(receiver, arguments);
        }
        Contract.Invocation call = () -> linked.invoke(receiver, arguments);
        return contract.check(linker.loader(), receiver, arguments, call, Call.IllFormed.INSTANCE);
    }

    private Invoker link(Class<?> type) throws ReflectiveOperationException {
        switch (kind) {
            case CONSTRUCTOR:
                Constructor<?> constructor = constructorOf(type);
                return (receiver, arguments) -> constructor.newInstance(arguments);
            case METHOD:
                return methodOf(type)::invoke;
            case FIELD:
            case ASSIGNMENT:
                Field field = opened(type.getDeclaredField(name), type);
                return (receiver, arguments) ->
                        kind == Kind.FIELD ? field.get(receiver) : set(field, receiver, arguments[0]);
            case STUB:
                byte[] bytes = StubClass.write(linker.stubName(number), type, descriptor, details);
                Constructor<?> stub =
                        linker.loader().define(linker.stubName(number), bytes).getConstructors()[0];
                return (receiver, arguments) -> stub.newInstance(arguments);
            case FIRST_ELEMENT:
                return (receiver, arguments) -> Array.get(receiver, 0);
            case INJECTION:
                return injecting(constructorOf(type));
            case SCRATCH:
                return (receiver, arguments) -> linker.scratch.open();
            default:
                MockClass mocked = new MockClass(linker.stubName(number), type, linker.loader());
                return (receiver, arguments) -> mocked.instance(new Mock(linker, number));
        }
    }

    private Invoker linkToMock() {
        String method = name + descriptor.substring(0, descriptor.indexOf(')') + 1);
        int argument = details.isEmpty() ? 0 : Integer.parseInt(details.get(0));
        switch (kind) {
            case RETURNS:
                return (receiver, arguments) -> Mock.behind(receiver).returns(method, arguments);
            case ECHOES:
                return (receiver, arguments) -> Mock.behind(receiver).echoes(method, argument);
            case THROWS:
                return (receiver, arguments) ->
                        Mock.behind(receiver).throwsOn(method, (Throwable) Objects.requireNonNull(arguments[0]));
            case CALLS:
                return (receiver, arguments) -> Mock.behind(receiver).callsOf(method);
            default:
                return (receiver, arguments) -> Mock.behind(receiver).captured(method, argument);
        }
    }

    private Invoker injecting(Constructor<?> constructor) throws ReflectiveOperationException {
        List<Field> fields = new ArrayList<>();
        for (String field : details) {
            Class<?> holder = load(field.split("#")[0]);
            fields.add(opened(holder.getDeclaredField(field.split("#")[1]), holder));
        }
        return (receiver, arguments) -> {
            Object bean = constructor.newInstance();
            for (int i = 0; i < arguments.length; i++) {
                fields.get(i).set(bean, arguments[i]);
            }
            return bean;
        };
    }

    private static Object set(Field field, Object receiver, Object value) throws IllegalAccessException {
        field.set(receiver, value);
        return null;
    }

    private Class<?> load(String className) throws ClassNotFoundException {
        return Class.forName(className, false, linker.loader());
    }

    private Constructor<?> constructorOf(Class<?> type) throws NoSuchMethodException {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (Type.getConstructorDescriptor(constructor).equals(descriptor)) {
                return opened(constructor, type);
            }
        }
        throw new NoSuchMethodException(owner + descriptor);
    }

    private Method methodOf(Class<?> type) throws NoSuchMethodException {
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals(name)
                    && Type.getMethodDescriptor(method).equals(descriptor)) {
                return opened(method, type);
            }
        }
        throw new NoSuchMethodException(owner + "." + name + descriptor);
    }

    /** The JDK's members are public, and closed to anything more. */
    private static <T extends AccessibleObject> T opened(T member, Class<?> type) {
        if (type.getClassLoader() != null && type.getClassLoader() != PLATFORM) {
            member.setAccessible(true);
        }
        return member;
    }
}
