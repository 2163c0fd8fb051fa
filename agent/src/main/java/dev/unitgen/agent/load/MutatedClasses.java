package dev.unitgen.agent.load;

import dev.unitgen.agent.instrument.MethodName;
import dev.unitgen.agent.instrument.MutantInstrumenter;
import dev.unitgen.agent.instrument.mutant.Mutant;
import dev.unitgen.agent.instrument.mutant.MutantTable;
import dev.unitgen.agent.runtime.Mutants;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;

/** The project's and the tests' classes with the mutants compiled in, kept across reloads. */
final class MutatedClasses implements RewrittenClasses {
    /** What they were made from. */
    final List<?> arguments;

    final MutantTable table;

    private final ClassFolders folders;
    private final MutantInstrumenter instrumenter;
    private final Map<String, Optional<byte[]>> rewritten = new HashMap<>();

    MutatedClasses(List<?> arguments, ClassFolders folders, MutantTable table) {
        this.arguments = arguments;
        this.folders = folders;
        this.table = table;
        instrumenter = new MutantInstrumenter(table);
        new TreeSet<>(folders.classNames()).forEach(name -> instrumenter.announce(folders.read(name)));
    }

    @Override
    public synchronized byte[] bytesOf(String className) {
        int active = Mutants.active();
        boolean isVariant =
                active != Mutants.NONE && table.get(active).className.equals(className);
        return isVariant && needsOwnLoad(active)
                ? instrumenter.instrument(folders.read(className), active)
                : schemaOf(className);
    }

    @Override
    public File folderOf(String className) {
        return folders.folderOf(className);
    }

    synchronized boolean needsOwnLoad(int number) {
        Mutant mutant = table.get(number);
        schemaOf(mutant.className);
        return instrumenter.isLeftOut(mutant);
    }

    synchronized List<MethodName> methods() {
        return instrumenter.methods();
    }

    private byte[] schemaOf(String className) {
        Function<String, Optional<byte[]>> rewrite = name ->
                Optional.ofNullable(folders.read(name)).map(bytes -> instrumenter.instrument(bytes, Mutants.NONE));
        return rewritten.computeIfAbsent(className, rewrite).orElse(null);
    }
}
