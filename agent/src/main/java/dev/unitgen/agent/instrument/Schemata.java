package dev.unitgen.agent.instrument;

import dev.unitgen.agent.instrument.mutant.Mutant;
import dev.unitgen.agent.instrument.operator.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The mutants of one method. They are located in the untouched code, so probes can go in before they do. */
final class Schemata {
    private final List<Mutant> mutants;
    private final AbstractInsnNode[] original;
    private final Schema schema;

    Schemata(ClassNode owner, MethodNode method, List<Mutant> mutants) {
        this.mutants = mutants;
        original = method.instructions.toArray();
        Set<AbstractInsnNode> changed = new HashSet<>();
        for (Mutant mutant : mutants) {
            for (int index : mutant.indexes) {
                changed.add(original[index]);
                mutant.operator.prepare(owner, method, original[index]);
            }
        }
        schema = mutants.isEmpty() ? null : new Schema(owner, method, changed);
    }

    AbstractInsnNode siteOf(Mutant mutant) {
        return original[mutant.indexes[0]];
    }

    void insert() {
        for (Mutant mutant : mutants) {
            for (int index : mutant.indexes) {
                mutant.operator.insert(schema, original[index], mutant.number);
            }
        }
    }
}
