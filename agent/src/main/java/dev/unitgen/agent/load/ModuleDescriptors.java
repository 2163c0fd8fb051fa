package dev.unitgen.agent.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.ModuleNode;

/** Rewrites the project's module descriptor for a JVM in which its tests join it and its libraries are unnamed. */
final class ModuleDescriptors {
    /** Exports the libraries' service types, without which the module would not resolve. No class is loaded from it. */
    private static final String LIBRARIES = "dev.unitgen.libraries";

    private ModuleDescriptors() {}

    /** Writes both modules below the folder, and returns the name of the project's. */
    static String write(ClassFolders classes, Set<String> jdkModules, Set<String> jdkPackages, Path folder)
            throws IOException {
        ClassNode own = new ClassNode();
        new ClassReader(classes.read("module-info")).accept(own, 0);
        ModuleNode module = own.module;
        Set<String> packages = packagesOf(classes.classNames());
        packages.forEach(name -> module.visitPackage(name.replace('.', '/')));
        module.packages = module.packages.stream().distinct().collect(Collectors.toList());
        module.requires = null;
        jdkModules.forEach(name -> module.visitRequire(name, 0, null));
        module.visitRequire(LIBRARIES, 0, null);

        Set<String> services = new HashSet<>(module.uses == null ? new HashSet<>() : module.uses);
        if (module.provides != null) {
            module.provides.forEach(provided -> services.add(provided.service));
        }
        ModuleNode libraries = new ModuleNode(LIBRARIES, 0, null);
        libraries.visitRequire("java.base", 0, null);
        for (String name : packagesOf(services)) {
            if (!packages.contains(name) && !jdkPackages.contains(name)) {
                libraries.visitPackage(name.replace('.', '/'));
                libraries.visitExport(name.replace('.', '/'), 0);
            }
        }
        write(module, folder);
        write(libraries, folder);
        return module.name;
    }

    private static Set<String> packagesOf(Set<String> classNames) {
        return classNames.stream()
                .map(name -> name.replace('/', '.'))
                .filter(name -> name.contains("."))
                .map(name -> name.substring(0, name.lastIndexOf('.')))
                .collect(Collectors.toSet());
    }

    private static void write(ModuleNode module, Path folder) throws IOException {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V9, Opcodes.ACC_MODULE, "module-info", null, null, null);
        module.accept(writer);
        Path own = Files.createDirectory(folder.resolve(module.name));
        Files.write(own.resolve("module-info.class"), writer.toByteArray());
    }
}
