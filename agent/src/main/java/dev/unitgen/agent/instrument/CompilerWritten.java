package dev.unitgen.agent.instrument;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Recognises the methods and branches that a compiler or Lombok wrote, not a person. */
public final class CompilerWritten {
    private CompilerWritten() {}

    public static boolean method(ClassNode owner, MethodNode method) {
        boolean synthetic = ((owner.access | method.access) & Opcodes.ACC_SYNTHETIC) != 0;
        boolean enumMember = (owner.access & Opcodes.ACC_ENUM) != 0
                && (method.name.equals("values") && method.desc.startsWith("()")
                        || method.name.equals("valueOf") && method.desc.startsWith("(Ljava/lang/String;)"));
        return synthetic && !method.name.startsWith("lambda$")
                || enumMember
                || isEmptyConstructor(owner, method)
                || isRecordMethod(method)
                || isImplicitAccessor(owner, method)
                || isImplicitConstructor(owner, method)
                || isGenerated(owner.invisibleAnnotations)
                || isGenerated(method.invisibleAnnotations);
    }

    /** The branch instructions of a person's method that no line of its source asks for. */
    static Set<AbstractInsnNode> branches(MethodNode method) {
        Set<AbstractInsnNode> hidden = new HashSet<>();
        boolean hasResources = false;
        for (AbstractInsnNode instruction : method.instructions) {
            hasResources |= Code.calls(instruction, "addSuppressed");
        }
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof FieldInsnNode
                    && ((FieldInsnNode) instruction).name.equals("$assertionsDisabled")) {
                hidden.add(Code.after(instruction));
            } else if (Code.calls(instruction, "desiredAssertionStatus")) {
                hidden.add(Code.after(instruction));
            } else if (!textLabels(instruction).isEmpty()) {
                hidden.addAll(hashDispatch(instruction));
            } else if (hasResources
                    && instruction.getOpcode() == Opcodes.IFNULL
                    && closesResource(Code.after(instruction))) {
                hidden.add(instruction);
            }
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            if (block.type == null) {
                hidden.addAll(finallyCopy(block.handler));
            }
        }
        return hidden;
    }

    /** Whether this is the default that the compiler adds to an exhaustive switch. */
    static boolean isUnreachableDefault(LabelNode target) {
        AbstractInsnNode first = Code.from(target);
        String made = first.getOpcode() == Opcodes.NEW ? ((TypeInsnNode) first).desc : "";
        return made.equals("java/lang/MatchException") || made.equals("java/lang/IncompatibleClassChangeError");
    }

    /** The case labels, if this is the switch on a hash with which a switch on a string begins. */
    public static List<String> textLabels(AbstractInsnNode instruction) {
        List<String> labels = new ArrayList<>();
        if (defaultOf(instruction) != null && Code.calls(instruction.getPrevious(), "hashCode")) {
            for (AbstractInsnNode step : hashDispatch(instruction)) {
                if (step instanceof LdcInsnNode && Code.calls(step.getNext(), "equals")) {
                    labels.add(String.valueOf(((LdcInsnNode) step).cst));
                }
            }
        }
        return labels;
    }

    public static List<AbstractInsnNode> hashDispatch(AbstractInsnNode onHash) {
        List<AbstractInsnNode> steps = new ArrayList<>();
        for (AbstractInsnNode step = onHash; step != null && step != defaultOf(onHash); step = step.getNext()) {
            steps.add(step);
        }
        return steps;
    }

    private static LabelNode defaultOf(AbstractInsnNode instruction) {
        if (instruction instanceof LookupSwitchInsnNode) {
            return ((LookupSwitchInsnNode) instruction).dflt;
        }
        return instruction instanceof TableSwitchInsnNode ? ((TableSwitchInsnNode) instruction).dflt : null;
    }

    /** The copy of a finally block that runs when an exception passes through. */
    private static List<AbstractInsnNode> finallyCopy(LabelNode handler) {
        List<AbstractInsnNode> copy = new ArrayList<>();
        AbstractInsnNode store = Code.from(handler);
        for (AbstractInsnNode step = store; step != null && store instanceof VarInsnNode; step = Code.after(step)) {
            copy.add(step);
            if (step.getOpcode() == Opcodes.ALOAD && ((VarInsnNode) step).var == ((VarInsnNode) store).var) {
                return copy;
            }
        }
        return new ArrayList<>();
    }

    private static boolean closesResource(AbstractInsnNode load) {
        AbstractInsnNode next = Code.after(load);
        // javac 8 first tests whether the body threw.
        return Code.calls(next, "close")
                || next != null && next.getOpcode() == Opcodes.IFNULL && closesResource(Code.after(next));
    }

    /** Bytecode does not tell the default constructor from an empty one, and neither has anything to test. */
    private static boolean isEmptyConstructor(ClassNode owner, MethodNode method) {
        boolean isEnum = (owner.access & Opcodes.ACC_ENUM) != 0;
        if (!method.name.equals("<init>") || !method.desc.equals(isEnum ? "(Ljava/lang/String;I)V" : "()V")) {
            return false;
        }
        AbstractInsnNode step = Code.from(method.instructions.getFirst());
        while (step instanceof VarInsnNode) {
            step = Code.after(step);
        }
        return Code.calls(step, "<init>") && Code.after(step).getOpcode() == Opcodes.RETURN;
    }

    private static boolean isRecordMethod(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof InvokeDynamicInsnNode
                    && ((InvokeDynamicInsnNode) instruction).bsm.getOwner().endsWith("/ObjectMethods")) {
                return true;
            }
        }
        return false;
    }

    /** A record's accessor that only reads its field, and stands on the line of the record's other implicit methods. */
    private static boolean isImplicitAccessor(ClassNode owner, MethodNode method) {
        AbstractInsnNode read = Code.after(Code.from(method.instructions.getFirst()));
        return "java/lang/Record".equals(owner.superName)
                && Code.is(read, Opcodes.GETFIELD)
                && ((FieldInsnNode) read).name.equals(method.name)
                && Code.after(Code.after(read)) == null
                && owner.methods.stream()
                        .filter(CompilerWritten::isRecordMethod)
                        .allMatch(implicit -> firstLine(implicit) == firstLine(method));
    }

    /** A record's constructor that only stores its arguments. */
    private static boolean isImplicitConstructor(ClassNode owner, MethodNode method) {
        boolean onlyStores = "java/lang/Record".equals(owner.superName) && method.name.equals("<init>");
        for (AbstractInsnNode step : method.instructions) {
            int opcode = step.getOpcode();
            boolean isSuper = step instanceof MethodInsnNode && ((MethodInsnNode) step).owner.equals(owner.superName);
            onlyStores &= opcode < 0
                    || step instanceof VarInsnNode
                    || isSuper
                    || opcode == Opcodes.PUTFIELD
                    || opcode == Opcodes.RETURN;
        }
        return onlyStores;
    }

    private static int firstLine(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode) {
                return ((LineNumberNode) instruction).line;
            }
        }
        return 0;
    }

    private static boolean isGenerated(List<AnnotationNode> annotations) {
        return annotations != null && annotations.stream().anyMatch(one -> one.desc.endsWith("Generated;"));
    }
}
