package dev.unitgen.agent.instrument;

import dev.unitgen.agent.runtime.Initialisers;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Makes each class with static state announce the start and the end of its initialisation. */
final class InitialiserBrackets {
    private InitialiserBrackets() {}

    /** Takes a class that was read with expanded frames. */
    static void insert(ClassNode owner) {
        MethodNode initialiser = owner.methods.stream()
                .filter(method -> method.name.equals("<clinit>"))
                .findFirst()
                .orElse(null);
        if (initialiser == null) {
            int modifiers = Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;
            if (owner.fields.stream().noneMatch(field -> (field.access & modifiers) == Opcodes.ACC_STATIC)) {
                return;
            }
            initialiser = new MethodNode(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
            initialiser.instructions.add(new InsnNode(Opcodes.RETURN));
            owner.methods.add(initialiser);
        }
        bracket(owner, initialiser);
    }

    private static void bracket(ClassNode owner, MethodNode initialiser) {
        for (AbstractInsnNode instruction : initialiser.instructions.toArray()) {
            if (instruction.getOpcode() == Opcodes.RETURN) {
                Code exit = new Code().push(owner.name.replace('/', '.'));
                exit.call(Initialisers.class, "exit", "(Ljava/lang/String;)V");
                initialiser.instructions.insertBefore(instruction, exit.list);
            }
        }
        LabelNode start = new LabelNode();
        LabelNode failed = new LabelNode();
        initialiser.instructions.insert(start);
        initialiser.instructions.insert(new Code().call(Initialisers.class, "enter", "()V").list);
        initialiser.instructions.add(failed);
        if ((owner.version & 0xFFFF) >= Opcodes.V1_6) {
            Object[] stack = {"java/lang/Throwable"};
            initialiser.instructions.add(new FrameNode(Opcodes.F_NEW, 0, new Object[0], 1, stack));
        }
        initialiser.instructions.add(
                new Code().call(Initialisers.class, "abandon", "()V").op(Opcodes.ATHROW).list);
        initialiser.tryCatchBlocks.add(new TryCatchBlockNode(start, failed, failed, null));
    }
}
