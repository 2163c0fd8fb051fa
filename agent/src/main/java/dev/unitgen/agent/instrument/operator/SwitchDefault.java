package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import java.util.List;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Every case of a switch goes to the default, and the default to the first case. */
final class SwitchDefault implements Operator {
    @Override
    public String describe(Place place) {
        return swapped(place.instruction) == null ? null : "Changed switch default to be first case";
    }

    @Override
    public void insert(Schema schema, AbstractInsnNode instruction, int mutant) {
        Code code = new Code();
        code.list.add(swapped(instruction));
        schema.detour(instruction, Schema.isOn(mutant), code);
    }

    /** Null for what is no switch, or has nothing but a default. */
    private static AbstractInsnNode swapped(AbstractInsnNode instruction) {
        if (instruction instanceof TableSwitchInsnNode) {
            TableSwitchInsnNode table = (TableSwitchInsnNode) instruction;
            LabelNode first = firstCase(table.labels, table.dflt);
            LabelNode[] targets = swap(table.labels, table.dflt, first);
            return first == null ? null : new TableSwitchInsnNode(table.min, table.max, first, targets);
        }
        if (instruction instanceof LookupSwitchInsnNode) {
            LookupSwitchInsnNode lookup = (LookupSwitchInsnNode) instruction;
            LabelNode first = firstCase(lookup.labels, lookup.dflt);
            int[] keys = lookup.keys.stream().mapToInt(key -> key).toArray();
            return first == null
                    ? null
                    : new LookupSwitchInsnNode(first, keys, swap(lookup.labels, lookup.dflt, first));
        }
        return null;
    }

    private static LabelNode firstCase(List<LabelNode> targets, LabelNode otherwise) {
        return targets.stream()
                .filter(target -> target != otherwise)
                .findFirst()
                .orElse(null);
    }

    private static LabelNode[] swap(List<LabelNode> targets, LabelNode otherwise, LabelNode first) {
        return targets.stream()
                .map(target -> target == otherwise ? first : otherwise)
                .toArray(LabelNode[]::new);
    }
}
