package dev.unitgen.agent.instrument;

import dev.unitgen.agent.runtime.Probes;
import dev.unitgen.agent.runtime.Switch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Numbers the goals of one method, and puts a probe at its entry and before each branch and comparison. */
final class BranchProbes {
    /** By opcode, from IFEQ and from IF_ICMPEQ. A relation and its negation share a probe. */
    private static final int[] RELATIONS = {
        Probes.EQUAL, Probes.EQUAL, Probes.LESS, Probes.LESS, Probes.AT_MOST, Probes.AT_MOST
    };

    private final String className;
    private final MethodNode method;
    private final List<Goal> goals;
    private final boolean allHidden;
    private final Set<AbstractInsnNode> hidden;
    private final Map<AbstractInsnNode, Integer> pairs = new HashMap<>();
    private int line;

    BranchProbes(ClassNode owner, MethodNode method, List<Goal> goals) {
        this.className = owner.name.replace('/', '.');
        this.method = method;
        this.goals = goals;
        this.allHidden = CompilerWritten.method(owner, method);
        this.hidden = CompilerWritten.branches(method);
    }

    /** Without room, only the entry gets a probe; the branches are listed, so that they show as not covered. */
    void insert(boolean hasRoom) {
        AbstractInsnNode[] original = method.instructions.toArray();
        for (int i = 0; i < original.length && line == 0; i++) {
            noteLine(original[i]);
        }
        boolean callable = !method.name.equals("<clinit>");
        int entry = addGoal(callable ? Goal.Kind.ENTRY : Goal.Kind.HIDDEN);
        method.instructions.insert(new Code().push(entry).call(Probes.class, "enter", "(I)V").list);

        boolean measured = false;
        for (AbstractInsnNode instruction : original) {
            noteLine(instruction);
            noteCallees(instruction, goals.get(entry).callees);
            if (!hasRoom && instruction instanceof JumpInsnNode && instruction.getOpcode() != Opcodes.GOTO) {
                addPair(instruction);
            } else if (hasRoom && instruction.getOpcode() >= 0) {
                probeBranch(instruction, measured);
                measured = probeComparison(instruction);
            }
        }
    }

    /** The first of a two-way branch's goals; -1 for any other instruction. */
    int goalOf(AbstractInsnNode instruction) {
        return pairs.getOrDefault(instruction, -1);
    }

    private void probeBranch(AbstractInsnNode branch, boolean measured) {
        int opcode = branch.getOpcode();
        Code probe = new Code();
        if (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IFLE) {
            probe.op(Opcodes.DUP);
            if (!measured) {
                probe.op(Opcodes.ICONST_0);
            }
            probe.push(RELATIONS[opcode - Opcodes.IFEQ]).push(addPair(branch));
            probe.call(Probes.class, measured ? "measured" : "ints", measured ? "(III)V" : "(IIII)V");
        } else if (opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ICMPLE) {
            probe.op(Opcodes.DUP2).push(RELATIONS[opcode - Opcodes.IF_ICMPEQ]).push(addPair(branch));
            probe.call(Probes.class, "ints", "(IIII)V");
        } else if (opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IF_ACMPNE) {
            probe.op(Opcodes.DUP2).push(addPair(branch));
            probe.call(Probes.class, "same", "(Ljava/lang/Object;Ljava/lang/Object;I)V");
        } else if (opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL) {
            probe.op(Opcodes.DUP).push(addPair(branch)).call(Probes.class, "isNull", "(Ljava/lang/Object;I)V");
        } else if (branch instanceof TableSwitchInsnNode) {
            TableSwitchInsnNode table = (TableSwitchInsnNode) branch;
            probeSwitch(branch, IntStream.rangeClosed(table.min, table.max), table.labels, table.dflt);
        } else if (branch instanceof LookupSwitchInsnNode) {
            LookupSwitchInsnNode table = (LookupSwitchInsnNode) branch;
            probeSwitch(branch, table.keys.stream().mapToInt(key -> key), table.labels, table.dflt);
        }
        method.instructions.insertBefore(branch, probe.list);
    }

    private void probeSwitch(AbstractInsnNode branch, IntStream keys, List<LabelNode> cases, LabelNode otherwise) {
        Map<LabelNode, Integer> goalByTarget = new HashMap<>();
        int defaultGoal = addGoal(CompilerWritten.isUnreachableDefault(otherwise) ? Goal.Kind.HIDDEN : kindOf(branch));
        goalByTarget.put(otherwise, defaultGoal);
        int[] caseGoals = cases.stream()
                .mapToInt(target -> goalByTarget.computeIfAbsent(target, unseen -> addGoal(kindOf(branch))))
                .toArray();
        String[] labels = CompilerWritten.textLabels(branch).toArray(new String[0]);
        int table = Switch.register(new Switch(keys.toArray(), caseGoals, defaultGoal, labels));
        if (labels.length > 0) {
            Code onText = new Code().op(Opcodes.DUP).push(table).call(Switch.class, "onText", "(Ljava/lang/Object;I)V");
            method.instructions.insertBefore(branch.getPrevious(), onText.list);
        }
        Code probe = new Code().op(Opcodes.DUP).push(table).call(Probes.class, "choose", "(II)V");
        method.instructions.insertBefore(branch, probe.list);
    }

    /** Returns whether the probe leaves a distance for a branch on this instruction's result. */
    private boolean probeComparison(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        int site = goals.size();
        if (instruction instanceof MethodInsnNode) {
            ParserCalls.probe(method, (MethodInsnNode) instruction, site);
            return ComparisonCalls.probe(method, (MethodInsnNode) instruction, site);
        }
        if (opcode < Opcodes.LCMP || opcode > Opcodes.DCMPG) {
            return false;
        }
        Code standIn = new Code();
        if (opcode == Opcodes.LCMP) {
            standIn.push(site).call(Probes.class, "compare", "(JJI)I");
        } else {
            standIn.push(opcode == Opcodes.FCMPL || opcode == Opcodes.DCMPL ? -1 : 1);
            standIn.push(site).call(Probes.class, "compare", opcode <= Opcodes.FCMPG ? "(FFII)I" : "(DDII)I");
        }
        method.instructions.insertBefore(instruction, standIn.list);
        method.instructions.remove(instruction);
        return true;
    }

    private static void noteCallees(AbstractInsnNode instruction, Set<String> callees) {
        if (instruction instanceof MethodInsnNode) {
            MethodInsnNode call = (MethodInsnNode) instruction;
            callees.add(call.owner.replace('/', '.') + "." + call.name + call.desc);
        } else if (instruction instanceof InvokeDynamicInsnNode) {
            for (Object argument : ((InvokeDynamicInsnNode) instruction).bsmArgs) {
                if (argument instanceof Handle) {
                    Handle body = (Handle) argument;
                    callees.add(body.getOwner().replace('/', '.') + "." + body.getName() + body.getDesc());
                }
            }
        }
    }

    private void noteLine(AbstractInsnNode instruction) {
        if (instruction instanceof LineNumberNode) {
            line = ((LineNumberNode) instruction).line;
        }
    }

    private Goal.Kind kindOf(AbstractInsnNode branch) {
        return hidden.contains(branch) ? Goal.Kind.HIDDEN : Goal.Kind.BRANCH;
    }

    private int addPair(AbstractInsnNode branch) {
        int first = addGoal(kindOf(branch));
        pairs.put(branch, first);
        addGoal(kindOf(branch));
        return first;
    }

    private int addGoal(Goal.Kind kind) {
        goals.add(new Goal(allHidden ? Goal.Kind.HIDDEN : kind, className, method.name, method.desc, line));
        return goals.size() - 1;
    }
}
