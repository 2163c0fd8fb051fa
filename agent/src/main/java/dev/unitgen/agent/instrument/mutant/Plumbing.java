package dev.unitgen.agent.instrument.mutant;

import dev.unitgen.agent.instrument.Code;
import dev.unitgen.agent.instrument.CompilerWritten;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Finds the instructions that javac or Lombok put into a person's method, and those of its assert statements. */
final class Plumbing {
    private final Set<AbstractInsnNode> found = new HashSet<>();

    private Plumbing() {}

    static Set<AbstractInsnNode> of(MethodNode method) {
        Plumbing plumbing = new Plumbing();
        for (AbstractInsnNode instruction : method.instructions) {
            if (Code.calls(instruction, "addSuppressed")) {
                plumbing.found.addAll(Resources.closing(method, instruction));
            } else if (Code.calls(instruction, "$closeResource") || isLombokLocking(instruction)) {
                plumbing.found.add(instruction);
            } else if (instruction instanceof JumpInsnNode) {
                plumbing.inspect((JumpInsnNode) instruction);
            } else if (!CompilerWritten.textLabels(instruction).isEmpty()) {
                plumbing.found.addAll(CompilerWritten.hashDispatch(instruction));
            }
        }
        return plumbing.found;
    }

    private void inspect(JumpInsnNode jump) {
        AbstractInsnNode previous = jump.getPrevious();
        if (previous instanceof FieldInsnNode && ((FieldInsnNode) previous).name.equals("$assertionsDisabled")) {
            addAssertion(jump);
        } else if (isIteratorLoop(jump) || isLombokNullCheck(jump) || isMatchOfAnyValue(jump)) {
            found.add(jump);
        } else if (isLombokCleanup(jump)) {
            found.add(jump);
            found.add(Code.after(Code.after(jump)));
        } else if (isArrayLoop(jump)) {
            found.add(jump);
            addIncrement(jump, ((VarInsnNode) previous.getPrevious()).var);
        }
    }

    private void addAssertion(AbstractInsnNode start) {
        for (AbstractInsnNode step = start; step != null; step = step.getNext()) {
            found.add(step);
            if (Code.calls(step, "<init>") && ((MethodInsnNode) step).owner.equals("java/lang/AssertionError")) {
                return;
            }
        }
    }

    /** The index is the compiler's own variable, so the first increment of it is the loop's. */
    private void addIncrement(AbstractInsnNode test, int index) {
        for (AbstractInsnNode step = test; step != null; step = step.getNext()) {
            if (step instanceof VarInsnNode && ((VarInsnNode) step).var == index && !Code.is(step, Opcodes.ILOAD)) {
                return;
            }
            if (step instanceof IincInsnNode && ((IincInsnNode) step).var == index) {
                found.add(step);
                return;
            }
        }
    }

    /** In a loop that a person wrote, a new line would begin between the test and the fetch. */
    private static boolean isIteratorLoop(JumpInsnNode test) {
        return Code.calls(test.getPrevious(), "hasNext")
                && Code.follows(test.getPrevious(), Opcodes.ASTORE, Opcodes.ALOAD)
                && Code.is(test.getNext(), Opcodes.ALOAD)
                && Code.calls(test.getNext().getNext(), "next");
    }

    private static boolean isArrayLoop(JumpInsnNode test) {
        int[] start = {
            Opcodes.ARRAYLENGTH, Opcodes.ISTORE, Opcodes.ICONST_0, Opcodes.ISTORE, Opcodes.ILOAD, Opcodes.ILOAD
        };
        return test.getOpcode() == Opcodes.IF_ICMPGE
                && Code.follows(test, start)
                && Code.is(test.getNext(), Opcodes.ALOAD)
                && Code.is(test.getNext().getNext(), Opcodes.ILOAD);
    }

    private static boolean isLombokNullCheck(JumpInsnNode test) {
        AbstractInsnNode message = Code.after(Code.after(Code.after(test)));
        return test.getOpcode() == Opcodes.IFNONNULL
                && message instanceof LdcInsnNode
                && ((LdcInsnNode) message).cst.toString().endsWith(" is marked non-null but is null");
    }

    /** {@code @Cleanup} tests {@code Collections.singletonList(resource).get(0)} for null, and then closes it. */
    private static boolean isLombokCleanup(JumpInsnNode test) {
        return test.getOpcode() == Opcodes.IFNULL
                && Code.follows(test, Opcodes.ALOAD, Opcodes.INVOKESTATIC, Opcodes.ICONST_0, Opcodes.INVOKEINTERFACE)
                && Code.calls(Code.before(Code.before(Code.before(test))), "singletonList");
    }

    /** {@code @Locked} uses a field of its own, or the read or write lock in it. */
    private static boolean isLombokLocking(AbstractInsnNode call) {
        if (!Code.calls(call, "lock") && !Code.calls(call, "unlock")) {
            return false;
        }
        AbstractInsnNode lock = Code.before(call);
        lock = Code.calls(lock, "readLock") || Code.calls(lock, "writeLock") ? Code.before(lock) : lock;
        return lock instanceof FieldInsnNode && ((FieldInsnNode) lock).name.equalsIgnoreCase("$lock");
    }

    /** javac tests a constant for a part of a record pattern that cannot fail. */
    private static boolean isMatchOfAnyValue(JumpInsnNode test) {
        return test.getOpcode() == Opcodes.IFEQ && Code.is(test.getPrevious(), Opcodes.ICONST_1);
    }
}
