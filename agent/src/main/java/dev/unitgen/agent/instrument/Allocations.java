package dev.unitgen.agent.instrument;

import dev.unitgen.agent.instrument.mutant.MutantTable;
import dev.unitgen.agent.instrument.operator.Flows;
import dev.unitgen.agent.wire.Output;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Lists the constructor calls of a class, each with what receives the new object. */
public final class Allocations {
    /** The core reads these by number. */
    private enum Receiver {
        UNKNOWN,
        VARIABLE,
        FIELD,
        RESULT,
        ARGUMENT
    }

    private final MethodNode method;
    private final Flows flows;
    private final Output out;

    private Allocations(ClassNode owner, MethodNode method, Output out) {
        this.method = method;
        this.flows = new Flows(owner, method);
        this.out = out;
    }

    /** Each is announced by true, and false ends the list. */
    public static void write(byte[] classFile, Output out) {
        ClassNode owner = MutantTable.read(classFile);
        owner.methods.forEach(method -> new Allocations(owner, method, out).writeAll());
        out.bool(false);
    }

    private void writeAll() {
        Map<AbstractInsnNode, Integer> lines = new HashMap<>();
        int line = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            line = instruction instanceof LineNumberNode ? ((LineNumberNode) instruction).line : line;
            lines.put(instruction, line);
            AbstractInsnNode allocation = Code.calls(instruction, "<init>") ? flows.allocationOf(instruction) : null;
            if (allocation != null) {
                MethodInsnNode call = (MethodInsnNode) instruction;
                out.bool(true).string(method.name).string(method.desc).i32(method.instructions.indexOf(call));
                out.i32(method.instructions.indexOf(allocation)).i32(lines.getOrDefault(allocation, line));
                out.string(call.owner.replace('/', '.')).string(call.desc);
                writeTaker(allocation, Code.is(allocation.getNext(), Opcodes.DUP) ? flows.takerOf(call) : null);
            }
        }
    }

    private void writeTaker(AbstractInsnNode allocation, AbstractInsnNode taker) {
        if (Code.is(taker, Opcodes.ARETURN)) {
            out.u8(Receiver.RESULT.ordinal());
        } else if (taker instanceof MethodInsnNode) {
            MethodInsnNode call = (MethodInsnNode) taker;
            boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
            int argument = flows.placeAmongOperands(allocation, call) - (isStatic ? 0 : 1);
            if (argument < 0) {
                writePlace(null);
            } else {
                out.u8(Receiver.ARGUMENT.ordinal()).string(call.owner.replace('/', '.'));
                out.string(call.name).string(call.desc).i32(argument);
                writePlace(isStatic ? null : flows.makerOf(call, 0));
            }
        } else {
            boolean isStored = Code.is(taker, Opcodes.ASTORE)
                    || Code.is(taker, Opcodes.PUTSTATIC)
                    || Code.is(taker, Opcodes.PUTFIELD) && flows.placeAmongOperands(allocation, taker) == 1;
            writePlace(isStored ? taker : null);
        }
    }

    /** The variable or field that the instruction reads or writes. */
    private void writePlace(AbstractInsnNode access) {
        LocalVariableNode variable = access instanceof VarInsnNode ? variableOf((VarInsnNode) access) : null;
        if (variable != null) {
            out.u8(Receiver.VARIABLE.ordinal()).string(variable.name);
            out.string(variable.signature != null ? variable.signature : variable.desc);
        } else if (access instanceof FieldInsnNode) {
            FieldInsnNode field = (FieldInsnNode) access;
            out.u8(Receiver.FIELD.ordinal())
                    .string(field.owner.replace('/', '.'))
                    .string(field.name);
        } else {
            out.u8(Receiver.UNKNOWN.ordinal());
        }
    }

    /** A variable's range starts just after the store that gives it its first value. */
    private LocalVariableNode variableOf(VarInsnNode access) {
        InsnList code = method.instructions;
        int at = code.indexOf(access);
        int latestStart = access.getOpcode() == Opcodes.ASTORE ? at + 1 : at;
        return method.localVariables.stream()
                .filter(one -> one.index == access.var)
                .filter(one -> code.indexOf(one.start) <= latestStart && at < code.indexOf(one.end))
                .findFirst()
                .orElse(null);
    }
}
