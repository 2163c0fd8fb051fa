package dev.unitgen.agent.instrument;

import dev.unitgen.agent.wire.Output;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Hashes of a class file that leave out line numbers and the names of local variables. */
public final class Fingerprint {
    private Fingerprint() {}

    /** The hash of all but the code, then each method's name and descriptor with the hash of its code. */
    public static void write(byte[] classFile, Output out) throws NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        ClassReader reader = new ClassReader(classFile);
        ClassNode rest = new ClassNode();
        reader.accept(rest, ClassReader.SKIP_CODE);
        // These come and go with the code of a method.
        rest.innerClasses.removeIf(inner -> !inner.name.equals(rest.name) && !rest.name.equals(inner.outerName));
        rest.methods.removeIf(method -> method.name.startsWith("lambda$"));
        out.i64(hash(digest, rest));

        ClassNode code = new ClassNode();
        reader.accept(code, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        out.i32(code.methods.size());
        for (MethodNode method : code.methods) {
            // Alone in a class, a method's bytes do not depend on the constants of the others.
            ClassNode alone = new ClassNode();
            alone.visit(code.version, 0, code.name, null, null, null);
            alone.methods.add(method);
            out.string(method.name + method.desc).i64(hash(digest, alone));
        }
    }

    private static long hash(MessageDigest digest, ClassNode type) {
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return ByteBuffer.wrap(digest.digest(writer.toByteArray())).getLong();
    }
}
