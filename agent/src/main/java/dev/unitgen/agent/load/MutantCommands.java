package dev.unitgen.agent.load;

import dev.unitgen.agent.instrument.Allocations;
import dev.unitgen.agent.instrument.Fingerprint;
import dev.unitgen.agent.wire.Input;
import dev.unitgen.agent.wire.Output;
import java.security.NoSuchAlgorithmException;
import java.util.Collections;
import java.util.Set;

/** Tells the core about a module's mutants and compiled code, without loading any of it. */
public final class MutantCommands {
    private final ClassPath classPath;

    public MutantCommands(ClassPath classPath) {
        this.classPath = classPath;
    }

    public void list(Input in, Output out) {
        classPath.mutants(in.strings(), in.strings()).write(out);
    }

    public void listAllocations(Input in, Output out) {
        ClassFolders folders = new ClassFolders(classPath.folders(Collections.emptyList()));
        in.strings().forEach(name -> Allocations.write(folders.read(name), out));
    }

    public void hash(Input in, Output out) throws NoSuchAlgorithmException {
        ClassFolders folders = new ClassFolders(classPath.folders(in.strings()));
        Set<String> names = folders.classNames();
        out.i32(names.size());
        for (String name : names) {
            Fingerprint.write(folders.read(name), out.string(name));
        }
    }
}
