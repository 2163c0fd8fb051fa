package dev.unitgen.agent.instrument;

import dev.unitgen.agent.runtime.Checks;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Guards the methods that the user said never to call: the project's at their entry, all others where it calls them. */
final class ForbiddenCalls {
    private ForbiddenCalls() {}

    static void insert(ClassNode owner, MethodNode method, Pattern forbidden) {
        if (forbidden.pattern().isEmpty()) {
            return;
        }
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode) {
                MethodInsnNode call = (MethodInsnNode) instruction;
                String name = nameOf(call.owner, call.name);
                if (forbidden.matcher(name).matches()) {
                    Arguments.probeBefore(method, call, arguments -> {
                        boolean hasObject = call.getOpcode() != Opcodes.INVOKESTATIC && !call.name.equals("<init>");
                        guard(arguments.code.op(hasObject ? Opcodes.DUP : Opcodes.ACONST_NULL), name);
                    });
                }
            }
        }
        String name = nameOf(owner.name, method.name);
        if (forbidden.matcher(name).matches() && !method.name.equals("<clinit>")) {
            method.instructions.insert(guard(new Code().op(Opcodes.ACONST_NULL), name).list);
        }
    }

    private static Code guard(Code receiver, String name) {
        return receiver.push("calls " + name + ", which neverCall forbids")
                .call(Checks.class, "unlessMocked", "(Ljava/lang/Object;Ljava/lang/String;)V");
    }

    private static String nameOf(String owner, String method) {
        return owner.replace('/', '.') + "#" + method;
    }
}
