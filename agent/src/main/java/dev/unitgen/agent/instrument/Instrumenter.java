package dev.unitgen.agent.instrument;

import dev.unitgen.agent.instrument.mutant.Mutant;
import dev.unitgen.agent.instrument.mutant.MutantTable;
import dev.unitgen.agent.runtime.Probes;
import dev.unitgen.agent.runtime.Switch;
import dev.unitgen.agent.runtime.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The pass for generating tests: probes in all of the project's classes, and mutants in the target. Goals are numbered
 * in the order in which classes come. Probes are shared by the whole JVM: a new instrumenter ends the use of the last
 * one's classes.
 */
public final class Instrumenter {
    /** What a method has room for within the JVM's 64 KB, from most to least. */
    private enum Room {
        MUTANTS,
        PROBES,
        ENTRY
    }

    private final List<Goal> goals = new ArrayList<>();
    private final Map<Integer, Integer> branchByMutant = new HashMap<>();
    private final Aim aim;
    private final MutantTable mutants;

    public Instrumenter(Aim aim, MutantTable mutants) {
        this.aim = aim;
        this.mutants = mutants;
        Switch.forgetAll();
    }

    public List<Goal> goals() {
        return goals;
    }

    /** Called once all mutated classes have come. */
    public void addMutantGoals() {
        mutants.all().forEach(mutant -> goals.add(new Goal(mutant, branchByMutant.getOrDefault(mutant.number, -1))));
    }

    public byte[] instrument(byte[] classFile) {
        int firstGoal = goals.size();
        Map<String, Room> cramped = new HashMap<>();
        while (true) {
            try {
                return rewrite(MutantTable.read(classFile), cramped);
            } catch (MethodTooLargeException overflow) {
                goals.subList(firstGoal, goals.size()).clear();
                String method = overflow.getMethodName() + overflow.getDescriptor();
                if (cramped.get(method) == Room.ENTRY) {
                    return classFile;
                }
                cramped.put(method, cramped.containsKey(method) ? Room.ENTRY : Room.PROBES);
            } catch (ClassTooLargeException overflow) {
                goals.subList(firstGoal, goals.size()).clear();
                return classFile;
            }
        }
    }

    private byte[] rewrite(ClassNode owner, Map<String, Room> cramped) {
        for (MethodNode method : owner.methods) {
            if (method.instructions.size() > 0) {
                rewrite(owner, method, cramped.getOrDefault(method.name + method.desc, Room.MUTANTS));
            }
        }
        FileApproaches.insert(owner);
        InitialiserBrackets.insert(owner);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        owner.accept(writer);
        return writer.toByteArray();
    }

    private void rewrite(ClassNode owner, MethodNode method, Room room) {
        String key = owner.name.replace('/', '.') + "." + method.name + method.desc;
        List<Mutant> own = room == Room.MUTANTS ? mutants.in(key) : Collections.emptyList();
        Schemata schemata = new Schemata(owner, method, own);
        if (goals.size() + 2 * method.instructions.size() + 0xFFFF < Trace.CAPACITY) {
            BranchProbes probes = new BranchProbes(owner, method, goals);
            probes.insert(room != Room.ENTRY);
            own.forEach(mutant -> branchByMutant.put(mutant.number, probes.goalOf(schemata.siteOf(mutant))));
        }
        if (room != Room.ENTRY) {
            markRaises(method);
            schemata.insert();
            BudgetChecks.insert(method);
        }
        ForbiddenCalls.insert(owner, method, aim.forbidden);
    }

    private static void markRaises(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction.getOpcode() == Opcodes.ATHROW && Code.calls(instruction.getPrevious(), "<init>")) {
                Code mark = new Code().op(Opcodes.DUP).call(Probes.class, "raise", "(Ljava/lang/Throwable;)V");
                method.instructions.insertBefore(instruction, mark.list);
            }
        }
    }
}
