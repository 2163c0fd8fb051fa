package dev.unitgen.agent.instrument;

import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A method whose entries are recorded. */
public final class MethodName {
    public final String className;
    public final String name;
    public final String descriptor;

    MethodName(ClassNode owner, MethodNode method) {
        className = owner.name.replace('/', '.');
        name = method.name;
        descriptor = method.desc;
    }
}
