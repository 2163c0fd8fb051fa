package dev.unitgen.agent.junit;

import dev.unitgen.agent.runtime.AnnotatedMethods;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes the JUnit Platform remember its searches for annotated methods. Every launch repeats them for each kind of
 * set-up and tear-down, which takes three quarters of the time of a short one.
 */
public final class SearchOnce implements ClassFileTransformer {
    private static final String OWNER = "org/junit/platform/commons/util/AnnotationUtils";
    private static final String SEARCH = "findAnnotatedMethods(Ljava/lang/Class;Ljava/lang/Class;"
            + "Lorg/junit/platform/commons/util/ReflectionUtils$HierarchyTraversalMode;)Ljava/util/List;";
    private static final String KEY = "Ljava/lang/Class;Ljava/lang/Object;Ljava/lang/Object;";
    private static final int KEY_PARTS = 3;

    @Override
    public byte[] transform(
            ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        if (!OWNER.equals(name)) {
            return null;
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        ClassVisitor rewriter = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String method, String descriptor, String generic, String[] thrown) {
                MethodVisitor out = super.visitMethod(access, method, descriptor, generic, thrown);
                return SEARCH.equals(method + descriptor) ? new Remembering(out) : out;
            }
        };
        new ClassReader(bytes).accept(rewriter, 0);
        return writer.toByteArray();
    }

    private static final class Remembering extends MethodVisitor {
        Remembering(MethodVisitor out) {
            super(Opcodes.ASM9, out);
        }

        @Override
        public void visitCode() {
            Label unknown = new Label();
            mv.visitCode();
            callWithKey("recall", "");
            mv.visitInsn(Opcodes.DUP);
            mv.visitJumpInsn(Opcodes.IFNULL, unknown);
            mv.visitInsn(Opcodes.ARETURN);
            mv.visitLabel(unknown);
            mv.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {"java/util/List"});
            mv.visitInsn(Opcodes.POP);
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == Opcodes.ARETURN) {
                callWithKey("remember", "Ljava/util/List;");
            }
            mv.visitInsn(opcode);
        }

        private void callWithKey(String method, String leadingParameters) {
            for (int slot = 0; slot < KEY_PARTS; slot++) {
                mv.visitVarInsn(Opcodes.ALOAD, slot);
            }
            String descriptor = "(" + leadingParameters + KEY + ")Ljava/util/List;";
            mv.visitMethodInsn(
                    Opcodes.INVOKESTATIC, Type.getInternalName(AnnotatedMethods.class), method, descriptor, false);
        }
    }
}
