package dev.unitgen.agent.instrument;

import dev.unitgen.agent.instrument.mutant.Mutant;
import dev.unitgen.agent.instrument.mutant.MutantTable;
import dev.unitgen.agent.runtime.Mutants;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The pass for mutation analysis: every mutant behind its switch, and budgets and an entry probe in every method. */
public final class MutantInstrumenter {
    /** What a method has room for within the JVM's 64 KB, from most to least. */
    private enum Room {
        ALL_MUTANTS,
        ONE_MUTANT,
        ONE_MUTANT_NO_BUDGETS,
        NOTHING
    }

    private final MutantTable table;
    private final Map<String, Integer> methodNumbers = new HashMap<>();
    private final List<MethodName> methods = new ArrayList<>();
    private final Map<String, Room> cramped = new HashMap<>();

    public MutantInstrumenter(MutantTable table) {
        this.table = table;
    }

    /** Numbers a class's methods ahead of its loading, so that they do not depend on what a worker runs first. */
    public void announce(byte[] classFile) {
        ClassNode owner = new ClassNode();
        new ClassReader(classFile).accept(owner, ClassReader.SKIP_CODE);
        owner.methods.forEach(method -> number(owner, method));
    }

    /** Numbered in the order in which classes came. */
    public List<MethodName> methods() {
        return new ArrayList<>(methods);
    }

    /** Known once its class has been instrumented. */
    public boolean isLeftOut(Mutant mutant) {
        return cramped.containsKey(mutant.className + "." + mutant.method + mutant.descriptor);
    }

    /** A method with no room for all its mutants gets the chosen one, if that is among them. */
    public byte[] instrument(byte[] classFile, int chosen) {
        while (true) {
            ClassNode owner = MutantTable.read(classFile);
            String prefix = owner.name.replace('/', '.') + ".";
            try {
                return rewrite(owner, prefix, chosen);
            } catch (MethodTooLargeException overflow) {
                String method = prefix + overflow.getMethodName() + overflow.getDescriptor();
                Room room = cramped.getOrDefault(method, Room.ALL_MUTANTS);
                if (room == Room.NOTHING) {
                    throw overflow;
                }
                cramped.put(method, Room.values()[room.ordinal() + 1]);
            }
        }
    }

    private byte[] rewrite(ClassNode owner, String prefix, int chosen) {
        DroppedResults dropped = new DroppedResults(owner, method -> number(owner, method));
        for (MethodNode method : owner.methods) {
            String key = prefix + method.name + method.desc;
            Room room = cramped.getOrDefault(key, Room.ALL_MUTANTS);
            if (method.instructions.size() == 0 || room == Room.NOTHING) {
                continue;
            }
            Code entry = new Code().push(number(owner, method)).call(Mutants.class, "enter", "(I)V");
            List<Mutant> mutants = table.in(key);
            if (room != Room.ALL_MUTANTS && !mutants.isEmpty()) {
                entry.push(mutants.get(0).number).push(mutants.get(mutants.size() - 1).number);
                entry.call(Mutants.class, "reachAll", "(II)V");
                mutants = mutants.stream().filter(one -> one.number == chosen).collect(Collectors.toList());
            }
            new Schemata(owner, method, mutants).insert();
            if (room == Room.ALL_MUTANTS) {
                dropped.insert(method, number(owner, method), mutants, entry);
            }
            if (room != Room.ONE_MUTANT_NO_BUDGETS) {
                BudgetChecks.insert(method, false);
            }
            method.instructions.insert(entry.list);
        }
        if (cramped.get(prefix + "<clinit>()V") != Room.NOTHING) {
            InitialiserBrackets.insert(owner);
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        owner.accept(writer);
        return writer.toByteArray();
    }

    private int number(ClassNode owner, MethodNode method) {
        return methodNumbers.computeIfAbsent(owner.name + "." + method.name + method.desc, key -> {
            methods.add(new MethodName(owner, method));
            return methods.size() - 1;
        });
    }
}
