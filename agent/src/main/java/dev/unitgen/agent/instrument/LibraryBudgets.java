package dev.unitgen.agent.instrument;

import java.io.IOException;
import java.io.InputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/** Gives a dependency's class budgets and nothing else, since the search's inputs make its loops endless too. */
public final class LibraryBudgets {
    private LibraryBudgets() {}

    public static byte[] instrument(InputStream classFile) throws IOException {
        ClassNode owner = new ClassNode();
        new ClassReader(classFile).accept(owner, ClassReader.EXPAND_FRAMES);
        owner.methods.stream().filter(method -> method.instructions.size() > 0).forEach(BudgetChecks::insert);
        InitialiserBrackets.insert(owner);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        owner.accept(writer);
        return writer.toByteArray();
    }
}
