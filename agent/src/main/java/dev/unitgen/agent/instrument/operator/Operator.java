package dev.unitgen.agent.instrument.operator;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** One kind of change. It is compiled in beside the original, and must leave room for others at the same place. */
public interface Operator {
    /** What the mutant does, in PIT's words where PIT has it. Null if there is none, or it would change nothing. */
    String describe(Place place);

    /** Comes before anything is inserted into the method, and must not change what it does. */
    default void prepare(ClassNode owner, MethodNode method, AbstractInsnNode instruction) {}

    void insert(Schema schema, AbstractInsnNode instruction, int mutant);

    /** Whether a caller that drops the method's result cannot notice the change. */
    default boolean changesResultOnly() {
        return false;
    }
}
