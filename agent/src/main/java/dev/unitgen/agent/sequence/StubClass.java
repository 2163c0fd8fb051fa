package dev.unitgen.agent.sequence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Writes the class that stands for a lambda or an anonymous class of the written test. Its constructor takes a
 * function for each abstract method, then the arguments of the superclass's constructor.
 */
final class StubClass {
    private static final Type ANSWER = Type.getType(Function.class);
    private static final Method APPLY = Method.getMethod("Object apply(Object)");

    private StubClass() {}

    /** Each method is given as {@code name(parameters)result}. */
    static byte[] write(String name, Class<?> base, String superDescriptor, List<String> methods) {
        Type self = Type.getObjectType(name.replace('.', '/'));
        Type parent = Type.getType(base.isInterface() ? Object.class : base);
        ClassWriter writer = subtype(self, base);

        List<Type> parameters = new ArrayList<>(Collections.nCopies(methods.size(), ANSWER));
        parameters.addAll(Arrays.asList(Type.getArgumentTypes(superDescriptor)));
        GeneratorAdapter constructor =
                open(writer, "<init>" + Type.getMethodDescriptor(Type.VOID_TYPE, parameters.toArray(new Type[0])));
        for (int i = 0; i < methods.size(); i++) {
            writer.visitField(
                    Opcodes.ACC_PRIVATE | Opcodes.ACC_TRANSIENT, "answer" + i, ANSWER.getDescriptor(), null, null);
            // Before super(), which may already call the abstract methods.
            constructor.loadThis();
            constructor.loadArg(i);
            constructor.putField(self, "answer" + i, ANSWER);
        }
        constructor.loadThis();
        constructor.loadArgs(methods.size(), parameters.size() - methods.size());
        constructor.invokeConstructor(parent, new Method("<init>", superDescriptor));
        constructor.returnValue();
        constructor.endMethod();

        for (int i = 0; i < methods.size(); i++) {
            GeneratorAdapter body = open(writer, methods.get(i));
            body.loadThis();
            body.getField(self, "answer" + i, ANSWER);
            body.loadArgArray();
            body.invokeInterface(ANSWER, APPLY);
            closeWithAnswer(body);
        }
        return writer.toByteArray();
    }

    static ClassWriter subtype(Type self, Class<?> base) {
        String parent = Type.getInternalName(base.isInterface() ? Object.class : base);
        String[] interfaces = base.isInterface() ? new String[] {Type.getInternalName(base)} : null;
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC, self.getInternalName(), null, parent, interfaces);
        return writer;
    }

    static GeneratorAdapter open(ClassWriter writer, String signature) {
        int split = signature.indexOf('(');
        Method method = new Method(signature.substring(0, split), signature.substring(split));
        return new GeneratorAdapter(Opcodes.ACC_PUBLIC, method, null, null, writer);
    }

    /** Returns the object on the stack as the method's type. */
    static void closeWithAnswer(GeneratorAdapter body) {
        body.unbox(body.getReturnType());
        body.returnValue();
        body.endMethod();
    }
}
