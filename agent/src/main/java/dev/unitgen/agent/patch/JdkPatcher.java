package dev.unitgen.agent.patch;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Applies patches to the JDK's classes: at once to those that are loaded, and to the others as they load. */
public final class JdkPatcher implements ClassFileTransformer {
    /** The JVM takes this for a malformed class, whereas it would ignore an exception and run unguarded. */
    private static final byte[] REFUSAL = {0};

    private final Map<String, List<Patch>> byOwner = new HashMap<>();

    private JdkPatcher(List<Patch> patches) {
        for (Patch patch : patches) {
            for (String owner : patch.methods.owners) {
                byOwner.putIfAbsent(owner, new ArrayList<>());
                byOwner.get(owner).add(patch);
            }
        }
    }

    public static void install(List<Patch> patches, Instrumentation instrumentation) throws UnmodifiableClassException {
        JdkPatcher patcher = new JdkPatcher(patches);
        instrumentation.addTransformer(patcher, true);
        List<Class<?>> loaded = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (patcher.byOwner.containsKey(type.getName().replace('.', '/'))) {
                loaded.add(type);
            }
        }
        instrumentation.retransformClasses(loaded.toArray(new Class<?>[0]));
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        List<Patch> patches = loader == null ? byOwner.get(name) : null;
        if (patches == null) {
            return null;
        }
        try {
            return patched(name, bytes, patches);
        } catch (RuntimeException failure) {
            System.err.println("unitgen cannot guard " + name + " in this JDK; use an older one: " + failure);
            return REFUSAL;
        }
    }

    private static byte[] patched(String owner, byte[] bytes, List<Patch> patches) {
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, 0);
        ClassVisitor patcher = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
                List<Patch> own = new ArrayList<>();
                for (Patch patch : patches) {
                    if (patch.methods.include(name, descriptor)) {
                        own.add(patch);
                    }
                }
                return own.isEmpty() ? out : new PatchedMethod(out, owner, access, descriptor, own);
            }
        };
        reader.accept(patcher, 0);
        return writer.toByteArray();
    }
}
