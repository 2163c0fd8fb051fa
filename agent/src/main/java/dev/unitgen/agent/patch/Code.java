package dev.unitgen.agent.patch;

import java.lang.reflect.Method;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A few instructions to insert. They never branch, so the method's stack map frames stay valid. */
public abstract class Code {
    abstract void emit(PatchedMethod method);

    public static Code self() {
        return new Code() {
            @Override
            void emit(PatchedMethod method) {
                method.out().visitVarInsn(Opcodes.ALOAD, 0);
            }
        };
    }

    /** Pushes a parameter, counted from 0 without the receiver. */
    public static Code argument(int index) {
        return new Code() {
            @Override
            void emit(PatchedMethod method) {
                method.accessArgument(Opcodes.ILOAD, index);
            }
        };
    }

    /** Stores what was pushed in a parameter. */
    public static Code intoArgument(int index) {
        return new Code() {
            @Override
            void emit(PatchedMethod method) {
                method.accessArgument(Opcodes.ISTORE, index);
            }
        };
    }

    public static Code constant(Object value) {
        return new Code() {
            @Override
            void emit(PatchedMethod method) {
                method.out().visitLdcInsn(value);
            }
        };
    }

    public static Code instructions(int... opcodes) {
        return new Code() {
            @Override
            void emit(PatchedMethod method) {
                for (int opcode : opcodes) {
                    method.out().visitInsn(opcode);
                }
            }
        };
    }

    /** Pushes a field of the receiver. */
    public static Code field(String name, String descriptor) {
        return new Code() {
            @Override
            void emit(PatchedMethod method) {
                self().emit(method);
                method.out().visitFieldInsn(Opcodes.GETFIELD, method.owner, name, descriptor);
            }
        };
    }

    /** Calls a method of what was pushed. */
    public static Code invoke(String owner, String name, String descriptor) {
        return new Code() {
            @Override
            void emit(PatchedMethod method) {
                method.out().visitMethodInsn(Opcodes.INVOKEVIRTUAL, owner, name, descriptor, false);
            }
        };
    }

    /** Stores a value in a field of the receiver. */
    public static Code assign(String name, long value) {
        return new Code() {
            @Override
            void emit(PatchedMethod method) {
                self().emit(method);
                constant(value).emit(method);
                method.out().visitFieldInsn(Opcodes.PUTFIELD, method.owner, name, "J");
            }
        };
    }

    /** Calls the static method of that name, which must not be overloaded, on what was pushed. */
    public static Code call(Class<?> hooks, String name) {
        String owner = Type.getInternalName(hooks);
        String descriptor = descriptorOf(hooks, name);
        return new Code() {
            @Override
            void emit(PatchedMethod method) {
                method.out().visitMethodInsn(Opcodes.INVOKESTATIC, owner, name, descriptor, false);
            }
        };
    }

    private static String descriptorOf(Class<?> hooks, String name) {
        for (Method method : hooks.getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                return Type.getMethodDescriptor(method);
            }
        }
        throw new IllegalArgumentException(hooks.getName() + " has no method " + name);
    }
}
