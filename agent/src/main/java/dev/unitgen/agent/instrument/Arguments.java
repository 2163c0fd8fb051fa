package dev.unitgen.agent.instrument;

import java.util.function.Consumer;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Lets a probe see the arguments of a call, by parking them in spare locals that no stack map frame mentions. */
final class Arguments {
    final Code code = new Code();
    private final Type[] types;
    private final int[] slots;

    private Arguments(MethodNode method, MethodInsnNode call) {
        types = Type.getArgumentTypes(call.desc);
        slots = new int[types.length];
        for (int i = 0, slot = method.maxLocals; i < types.length; slot += types[i++].getSize()) {
            slots[i] = slot;
        }
    }

    /** While the probe runs, the call's receiver, if it has one, is on top of the stack. */
    static void probeBefore(MethodNode method, MethodInsnNode call, Consumer<Arguments> probe) {
        Arguments arguments = new Arguments(method, call);
        for (int i = arguments.types.length - 1; i >= 0; i--) {
            arguments.code.local(Opcodes.ISTORE, arguments.types[i], arguments.slots[i]);
        }
        probe.accept(arguments);
        for (int i = 0; i < arguments.types.length; i++) {
            arguments.load(i);
        }
        method.instructions.insertBefore(call, arguments.code.list);
    }

    Code load(int index) {
        return code.local(Opcodes.ILOAD, types[index], slots[index]);
    }
}
