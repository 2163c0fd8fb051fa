package dev.unitgen.agent.instrument.operator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Follows each value on one method's stack from the instruction that made it to those that take it. */
public final class Flows extends SourceInterpreter {
    private final Map<AbstractInsnNode, Set<AbstractInsnNode>> takers = new HashMap<>();
    private final Map<AbstractInsnNode, List<? extends SourceValue>> operands = new HashMap<>();
    private final Map<AbstractInsnNode, Frame<SourceValue>> frames = new HashMap<>();

    public Flows(ClassNode owner, MethodNode method) {
        super(Opcodes.ASM9);
        try {
            Frame<SourceValue>[] all = new Analyzer<>(this).analyze(owner.name, method);
            for (int index = 0; index < all.length; index++) {
                frames.put(method.instructions.get(index), all[index]);
            }
        } catch (AnalyzerException broken) {
            throw new IllegalStateException(owner.name + "." + method.name + " is not valid; run mvn clean", broken);
        }
    }

    /** For a constructor call, the NEW of its object. Null for a call to {@code super} or {@code this}. */
    public AbstractInsnNode allocationOf(AbstractInsnNode constructorCall) {
        AbstractInsnNode maker = makerOf(constructorCall, 0);
        return maker != null && maker.getOpcode() == Opcodes.NEW ? maker : null;
    }

    /** Null if the operand may come from several. */
    public AbstractInsnNode makerOf(AbstractInsnNode taker, int operand) {
        List<? extends SourceValue> values = operands.get(taker);
        return values != null && values.get(operand).insns.size() == 1
                ? values.get(operand).insns.iterator().next()
                : null;
    }

    /** The one instruction that takes the object once it is constructed, or null. */
    public AbstractInsnNode takerOf(MethodInsnNode constructorCall) {
        List<AbstractInsnNode> others = new ArrayList<>(takers.get(allocationOf(constructorCall)));
        others.remove(constructorCall);
        return others.size() == 1 ? others.get(0) : null;
    }

    /** Counts from the receiver, if there is one. */
    public int placeAmongOperands(AbstractInsnNode maker, AbstractInsnNode taker) {
        int place = 0;
        while (!operands.get(taker).get(place).insns.contains(maker)) {
            place++;
        }
        return place;
    }

    boolean isOnStack(AbstractInsnNode maker, AbstractInsnNode before, int place) {
        Frame<SourceValue> frame = frames.get(before);
        return frame != null && frame.getStack(place).insns.contains(maker);
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
        if (instruction.getOpcode() >= Opcodes.DUP && instruction.getOpcode() <= Opcodes.SWAP) {
            return value;
        }
        if (instruction.getOpcode() == Opcodes.ASTORE) {
            take(instruction, Collections.singletonList(value));
        }
        return super.copyOperation(instruction, value);
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
        take(instruction, Collections.singletonList(value));
        return super.unaryOperation(instruction, value);
    }

    @Override
    public SourceValue binaryOperation(AbstractInsnNode instruction, SourceValue first, SourceValue second) {
        take(instruction, Arrays.asList(first, second));
        return super.binaryOperation(instruction, first, second);
    }

    @Override
    public SourceValue ternaryOperation(AbstractInsnNode store, SourceValue array, SourceValue at, SourceValue value) {
        take(store, Arrays.asList(array, at, value));
        return super.ternaryOperation(store, array, at, value);
    }

    @Override
    public SourceValue naryOperation(AbstractInsnNode instruction, List<? extends SourceValue> values) {
        take(instruction, values);
        return super.naryOperation(instruction, values);
    }

    /** The analysis comes back to an instruction whenever it has learned more, so the last visit knows all. */
    private void take(AbstractInsnNode taker, List<? extends SourceValue> values) {
        operands.put(taker, values);
        for (SourceValue value : values) {
            value.insns.forEach(maker ->
                    takers.computeIfAbsent(maker, first -> new HashSet<>()).add(taker));
        }
    }
}
