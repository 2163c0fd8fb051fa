package dev.unitgen.agent.instrument.operator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/** The types of the locals and the stack before chosen instructions, inferred from a method's own frames. */
final class Frames {
    private final Map<Label, LabelNode> labels = new HashMap<>();
    private final Map<AbstractInsnNode, FrameNode> before = new HashMap<>();

    /** Takes a method that was read with expanded frames. */
    Frames(ClassNode owner, MethodNode method, Set<AbstractInsnNode> chosen) {
        if ((owner.version & 0xFFFF) < Opcodes.V1_6) {
            return;
        }
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            // A frame names an object that awaits its constructor by the label of its allocation.
            if (instruction.getOpcode() == Opcodes.NEW) {
                method.instructions.insertBefore(instruction, new LabelNode());
            }
        }
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LabelNode) {
                labels.put(((LabelNode) instruction).getLabel(), (LabelNode) instruction);
            }
        }
        AnalyzerAdapter state = new AnalyzerAdapter(owner.name, method.access, method.name, method.desc, null);
        for (AbstractInsnNode instruction : method.instructions) {
            if (state.locals != null && chosen.contains(instruction)) {
                Object[] locals = frameTypes(state.locals);
                Object[] stack = frameTypes(state.stack);
                if (instruction.getOpcode() == Opcodes.ARETURN) {
                    // Another mutant may by then have put any value of the method's type there.
                    stack[stack.length - 1] = Type.getReturnType(method.desc).getInternalName();
                }
                before.put(instruction, new FrameNode(Opcodes.F_NEW, locals.length, locals, stack.length, stack));
            }
            instruction.accept(state);
        }
    }

    /** Adds the frame before the instruction, with the top of its stack replaced, if the class has frames. */
    void add(InsnList code, AbstractInsnNode instruction, int popped, String... pushed) {
        FrameNode frame = before.get(instruction);
        if (frame != null) {
            Object[] locals = frame.local.toArray();
            List<Object> stack = new ArrayList<>(frame.stack.subList(0, frame.stack.size() - popped));
            Collections.addAll(stack, pushed);
            code.add(new FrameNode(Opcodes.F_NEW, locals.length, locals, stack.size(), stack.toArray()));
        }
    }

    private Object[] frameTypes(List<Object> slots) {
        List<Object> types = new ArrayList<>();
        for (int i = 0; i < slots.size(); i++) {
            Object type = slots.get(i);
            types.add(type instanceof Label ? labels.get(type) : type);
            if (Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type)) {
                i++;
            }
        }
        return types.toArray();
    }
}
