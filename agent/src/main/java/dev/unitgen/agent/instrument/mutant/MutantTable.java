package dev.unitgen.agent.instrument.mutant;

import dev.unitgen.agent.instrument.operator.Operator;
import dev.unitgen.agent.instrument.operator.Operators;
import dev.unitgen.agent.instrument.operator.Place;
import dev.unitgen.agent.instrument.operator.Swap;
import dev.unitgen.agent.wire.Input;
import dev.unitgen.agent.wire.Output;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** All mutants of some classes, numbered by class, method, instruction and operator. */
public final class MutantTable {
    private final List<Operator> operators = new ArrayList<>();
    private final List<Mutant> mutants = new ArrayList<>();
    private final Map<String, List<Mutant>> byMethod = new HashMap<>();

    /** The function gives a class file for a name with dots or slashes, or null if the project has none. */
    public MutantTable(List<String> classes, List<String> operatorNames, Function<String, byte[]> classFiles) {
        operatorNames.forEach(name -> operators.add(Operators.named(name)));
        Map<String, Optional<ClassNode>> scopes = new HashMap<>();
        Function<String, Optional<ClassNode>> readScope =
                name -> Optional.ofNullable(classFiles.apply(name)).map(bytes -> read(bytes, ClassReader.SKIP_CODE));
        for (String name : classes) {
            byte[] bytes = classFiles.apply(name);
            if (bytes == null) {
                throw new IllegalStateException("the class file of " + name + " is gone; run mvn compile");
            }
            ClassNode owner = read(bytes);
            Function<String, ClassNode> scope =
                    outer -> scopes.computeIfAbsent(outer, readScope).orElse(null);
            addClass(owner, Annotations.isNullMarked(owner, scope));
        }
    }

    /** Swaps, numbered as they come. Each has a place for every copy that the compiler made of its source. */
    public MutantTable(Input in) {
        for (int number = 0, swaps = in.i32(); number < swaps; number++) {
            Swap swap = new Swap(in);
            for (int copy = 0, copies = in.i32(); copy < copies; copy++) {
                Mutant mutant = new Mutant(number, swap, in);
                String method = mutant.className + "." + mutant.method + mutant.descriptor;
                byMethod.computeIfAbsent(method, first -> new ArrayList<>()).add(mutant);
                if (copy == 0) {
                    mutants.add(mutant);
                }
            }
        }
    }

    /** In the form that the indexes of mutants refer to. */
    public static ClassNode read(byte[] classFile) {
        return read(classFile, ClassReader.EXPAND_FRAMES);
    }

    public List<Mutant> all() {
        return mutants;
    }

    public Mutant get(int number) {
        return mutants.get(number);
    }

    /** Takes {@code class.nameDescriptor}. Their numbers ascend. */
    public List<Mutant> in(String method) {
        return byMethod.getOrDefault(method, Collections.emptyList());
    }

    /** The lists of peers, which many mutants share, then the mutants. */
    public void write(Output out) {
        Map<List<Integer>, Integer> peerLists = new IdentityHashMap<>();
        Output lists = new Output();
        Output rows = new Output().i32(mutants.size());
        for (Mutant mutant : mutants) {
            if (peerLists.putIfAbsent(mutant.peers, peerLists.size()) == null) {
                lists.i32(mutant.peers.size());
                mutant.peers.forEach(lists::i32);
            }
            rows.string(mutant.className).string(mutant.method).string(mutant.descriptor);
            rows.i32(mutant.line).i32(operators.indexOf(mutant.operator));
            rows.i32(mutant.indexes[0] + 1).i32(mutant.block).string(mutant.description);
            rows.string(mutant.host).string(mutant.symbol).i32(peerLists.get(mutant.peers));
            rows.i32(mutant.rank).bool(mutant.comparesReals);
        }
        out.i32(peerLists.size()).append(lists).append(rows);
    }

    private void addClass(ClassNode owner, boolean isNullMarked) {
        Outline outline = new Outline(owner);
        Set<MethodNode> initialising = Methods.initialising(owner);
        BitSet logging = Logging.lines(owner);
        for (MethodNode method : owner.methods) {
            if (outline.sites.containsKey(method) && !initialising.contains(method) && Methods.hasRoom(method)) {
                int first = mutants.size();
                boolean returnsNonNull = Annotations.returnsNonNull(method, isNullMarked);
                for (Site site : outline.sites.get(method)) {
                    if (!logging.get(site.line)) {
                        addSite(new Place(owner, method, site.instruction(), returnsNonNull), site);
                    }
                }
                String key = owner.name.replace('/', '.') + "." + method.name + method.desc;
                byMethod.put(key, new ArrayList<>(mutants.subList(first, mutants.size())));
            }
        }
    }

    private void addSite(Place place, Site site) {
        for (Operator operator : operators) {
            String description = operator.describe(place);
            if (description != null) {
                mutants.add(new Mutant(mutants.size(), place, site, operator, description));
            }
        }
    }

    private static ClassNode read(byte[] classFile, int flags) {
        ClassNode owner = new ClassNode();
        new ClassReader(classFile).accept(owner, flags);
        return owner;
    }
}
