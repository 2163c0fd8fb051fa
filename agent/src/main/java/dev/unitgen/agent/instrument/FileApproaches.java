package dev.unitgen.agent.instrument;

import dev.unitgen.agent.runtime.Probes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Marks where a class that changes files first asks whether they are there. A test of {@code if (dir.exists())
 * wipe(dir)} is harmless today, and wipes the folder on the day that it exists.
 */
final class FileApproaches {
    private static final Pattern CHANGE =
            Pattern.compile("(force)?(?i:delete|clean|remove|purge|move|rename|mkdir|create|write|copy|touch)\\w*");
    private static final Pattern QUESTION =
            Pattern.compile("exists|notExists|is(Directory|File|RegularFile)|list\\w*|walk\\w*");

    private FileApproaches() {}

    static void insert(ClassNode owner) {
        List<Runnable> marks = new ArrayList<>();
        boolean changesFiles = false;
        for (MethodNode method : owner.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof MethodInsnNode && concernsFile((MethodInsnNode) instruction)) {
                    MethodInsnNode call = (MethodInsnNode) instruction;
                    boolean changes = CHANGE.matcher(call.name).matches();
                    changesFiles |= changes;
                    // A library's deleteQuietly asks the question itself.
                    if (QUESTION.matcher(call.name).matches()
                            || changes && call.name.matches("(?i).*(delete|clean).*")) {
                        marks.add(() -> mark(method, call));
                    }
                }
            }
        }
        if (changesFiles) {
            marks.forEach(Runnable::run);
        }
    }

    private static void mark(MethodNode method, MethodInsnNode call) {
        Arguments.probeBefore(method, call, arguments -> {
            boolean isOnFile = call.owner.equals("java/io/File") && call.getOpcode() != Opcodes.INVOKESTATIC;
            Code file = isOnFile ? arguments.code.op(Opcodes.DUP) : arguments.load(0);
            file.call(Probes.class, "approachFile", "(Ljava/lang/Object;)V");
        });
    }

    private static boolean concernsFile(MethodInsnNode call) {
        return call.owner.equals("java/io/File") && call.getOpcode() != Opcodes.INVOKESTATIC
                || call.desc.startsWith("(Ljava/io/File;")
                || call.desc.startsWith("(Ljava/nio/file/Path;");
    }
}
