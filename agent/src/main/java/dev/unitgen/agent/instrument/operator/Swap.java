package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import dev.unitgen.agent.wire.Input;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** {@code new ArrayList<>(all)} becomes {@code new LinkedList<>(all)}. The core chooses the places and the types. */
public final class Swap implements Operator {
    private final String supertype;
    private final String replacement;
    private final boolean keepsArguments;

    public Swap(Input in) {
        supertype = in.string().replace('.', '/');
        replacement = in.string().replace('.', '/');
        keepsArguments = in.bool();
    }

    @Override
    public String describe(Place place) {
        return null;
    }

    /** From the constructor call on, the method's frames must know the object by its supertype alone. */
    @Override
    public void prepare(ClassNode owner, MethodNode method, AbstractInsnNode call) {
        if (Code.is(call.getNext(), Opcodes.CHECKCAST)) {
            return;
        }
        Flows flows = new Flows(owner, method);
        AbstractInsnNode allocation = flows.allocationOf(call);
        for (AbstractInsnNode step = call; step != null; step = step.getNext()) {
            for (int place = 0; step instanceof FrameNode && place < ((FrameNode) step).stack.size(); place++) {
                if (((FrameNode) step).stack.get(place) instanceof String && flows.isOnStack(allocation, step, place)) {
                    ((FrameNode) step).stack.set(place, supertype);
                }
            }
        }
        method.instructions.insert(call, new TypeInsnNode(Opcodes.CHECKCAST, supertype));
    }

    @Override
    public void insert(Schema schema, AbstractInsnNode instruction, int mutant) {
        MethodInsnNode call = (MethodInsnNode) instruction;
        Type[] arguments = Type.getArgumentTypes(call.desc);
        Code code = new Code();
        for (int i = arguments.length - 1; i >= 0; i--) {
            code.local(Opcodes.ISTORE, arguments[i], schema.firstSpareLocal + 2 * i);
        }
        code.op(Opcodes.POP2).list.add(new TypeInsnNode(Opcodes.NEW, replacement));
        code.op(Opcodes.DUP);
        for (int i = 0; keepsArguments && i < arguments.length; i++) {
            code.local(Opcodes.ILOAD, arguments[i], schema.firstSpareLocal + 2 * i);
        }
        String descriptor = keepsArguments ? call.desc : "()V";
        code.list.add(new MethodInsnNode(Opcodes.INVOKESPECIAL, replacement, "<init>", descriptor, false));
        schema.bypass(call, code, mutant, arguments.length + 2, supertype);
    }
}
