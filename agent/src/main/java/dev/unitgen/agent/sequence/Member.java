package dev.unitgen.agent.sequence;

import dev.unitgen.agent.wire.Input;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import org.objectweb.asm.Type;

/** A constructor, method, field or stub, found by reflection when it is first used. */
final class Member {
    /** The order is part of the protocol. */
    enum Kind {
        CONSTRUCTOR,
        METHOD,
        FIELD,
        STUB
    }

    private static final ClassLoader PLATFORM =
            ClassLoader.getSystemClassLoader().getParent();

    final Kind kind;
    final String name;
    final String descriptor;

    /** What a call adds to the size of a sequence. */
    final int size;

    private final String owner;
    private final List<String> stubbedMethods;
    private final String stubName;
    private final Linker linker;
    private AccessibleObject linked;

    Member(Input in, Linker linker, String stubName) {
        this.kind = Kind.values()[in.u8()];
        this.owner = in.string();
        this.name = in.string();
        this.descriptor = in.string();
        this.stubbedMethods = in.strings();
        this.size = in.u8();
        this.linker = linker;
        this.stubName = stubName;
    }

    void unlink() {
        linked = null;
    }

    Object invoke(Object receiver, Object[] arguments) throws ReflectiveOperationException {
        if (linked == null) {
            Class<?> type = Class.forName(owner, false, linker.loader());
            linked = find(type);
            // The JDK's members are public, and closed to anything more.
            if (type.getClassLoader() != null && type.getClassLoader() != PLATFORM) {
                linked.setAccessible(true);
            }
        }
        if (kind == Kind.METHOD) {
            return ((Method) linked).invoke(receiver, arguments);
        }
        return kind == Kind.FIELD ? ((Field) linked).get(receiver) : ((Constructor<?>) linked).newInstance(arguments);
    }

    private AccessibleObject find(Class<?> type) throws ReflectiveOperationException {
        if (kind == Kind.FIELD) {
            return type.getDeclaredField(name);
        }
        if (kind == Kind.STUB) {
            byte[] bytes = StubClass.write(stubName, type, descriptor, stubbedMethods);
            return linker.loader().define(stubName, bytes).getConstructors()[0];
        }
        if (kind == Kind.CONSTRUCTOR) {
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                if (Type.getConstructorDescriptor(constructor).equals(descriptor)) {
                    return constructor;
                }
            }
        }
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals(name)
                    && Type.getMethodDescriptor(method).equals(descriptor)) {
                return method;
            }
        }
        throw new NoSuchMethodException(owner + "." + name + descriptor);
    }
}
