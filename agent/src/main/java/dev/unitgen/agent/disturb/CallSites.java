package dev.unitgen.agent.disturb;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Sends the calls that the user's code and libraries make about time and the machine to their stand-ins. */
public final class CallSites implements ClassFileTransformer {
    /** The tools that compile, run and mock for a test need the truth. */
    private static final String[] UNDISTURBED = {
        "dev/unitgen/agent/",
        "org/junit/",
        "junit/",
        "org/mockito/",
        "net/bytebuddy/",
        "org/objenesis/",
        "com/sun/tools/",
        "jdk/",
        "sun/"
    };

    private static final int METHOD_REFERENCE_TAG = 10;

    private final ClassLoader platform = ClassLoader.getSystemClassLoader().getParent();
    private final StandIns standIns = new StandIns();

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        if (loader == null || loader == platform || name == null || isUndisturbed(name)) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        if (!needsStandIn(reader)) {
            return null;
        }
        ClassWriter writer = new ClassWriter(reader, 0);
        ClassVisitor redirector = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String method, String descriptor, String signature, String[] exceptions) {
                return standIns.redirecting(super.visitMethod(access, method, descriptor, signature, exceptions));
            }
        };
        reader.accept(redirector, 0);
        return writer.toByteArray();
    }

    private static boolean isUndisturbed(String name) {
        for (String prefix : UNDISTURBED) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    /** Reads only the constant pool, since few classes make such calls. */
    private boolean needsStandIn(ClassReader reader) {
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int item = 1; item < reader.getItemCount(); item++) {
            // The slot after a long or a double has no entry.
            int offset = reader.getItem(item);
            if (offset != 0 && reader.readByte(offset - 1) == METHOD_REFERENCE_TAG) {
                int nameAndType = reader.getItem(reader.readUnsignedShort(offset + 2));
                if (standIns.replace(reader.readClass(offset, buffer), reader.readUTF8(nameAndType, buffer))) {
                    return true;
                }
            }
        }
        return false;
    }
}
