package dev.unitgen.agent.load;

import dev.unitgen.agent.runtime.Mutants;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Puts the project's classes and its tests into the project's module, as Surefire does. Each loader gets a layer of its
 * own, so that it can still be replaced. The agent is built for Java 8, hence the reflection.
 */
final class NamedModule {
    private final Object bootLayer = call(null, "ModuleLayer.boot");
    private final Set<?> jdkModules = (Set<?>) call(bootLayer, "ModuleLayer.modules");
    private final Object configuration;
    private final String name;

    NamedModule(ClassFolders classes) throws IOException {
        Set<String> names = new HashSet<>();
        Set<String> packages = new HashSet<>();
        for (Object module : jdkModules) {
            names.add((String) call(module, "Module.getName"));
            packages.addAll(packagesOf(module));
        }
        Path folder = Files.createTempDirectory("modules");
        name = ModuleDescriptors.write(classes, names, packages, folder);
        Object own = call(null, "module.ModuleFinder.of", (Object) new Path[] {folder});
        Object none = call(null, "module.ModuleFinder.of", (Object) new Path[0]);
        Object parent = call(bootLayer, "ModuleLayer.configuration");
        configuration = call(parent, "module.Configuration.resolve", own, none, Collections.singleton(name));
    }

    /** Before the loader has defined any class. */
    void defineIn(ClassLoader loader) {
        Function<String, ClassLoader> loaders = module -> module.equals(name) ? loader : new ClassLoader(null) {};
        Object controller =
                call(null, "ModuleLayer.defineModules", configuration, Collections.singletonList(bootLayer), loaders);
        Object layer = call(controller, "ModuleLayer$Controller.layer");
        Object module = ((Optional<?>) call(layer, "ModuleLayer.findModule", name)).get();
        Object libraries = call(loader.getParent(), "ClassLoader.getUnnamedModule");
        Object agent = call(NamedModule.class, "Class.getModule");
        Object runtime = call(Mutants.class, "Class.getModule");
        for (Object unnamed : new Object[] {libraries, agent, runtime, call(loader, "ClassLoader.getUnnamedModule")}) {
            call(controller, "ModuleLayer$Controller.addReads", module, unnamed);
            packagesOf(module)
                    .forEach(own -> call(controller, "ModuleLayer$Controller.addOpens", module, own, unnamed));
        }
        // What argLine opens to the module has been opened to the class path, which may pass that on.
        for (Object jdk : jdkModules) {
            for (String opened : packagesOf(jdk)) {
                if ((Boolean) call(jdk, "Module.isOpen", opened, agent)) {
                    call(jdk, "Module.addOpens", opened, module);
                }
            }
        }
    }

    @SuppressWarnings("unchecked")
    private static Set<String> packagesOf(Object module) {
        return (Set<String>) call(module, "Module.getPackages");
    }

    /** The method is named from {@code java.lang} on, and is the only one of that name with so many parameters. */
    private static Object call(Object receiver, String method, Object... arguments) {
        int dot = method.lastIndexOf('.');
        try {
            for (Method one :
                    Class.forName("java.lang." + method.substring(0, dot)).getMethods()) {
                if (one.getParameterCount() == arguments.length && one.getName().equals(method.substring(dot + 1))) {
                    return one.invoke(receiver, arguments);
                }
            }
            throw new NoSuchMethodException(method);
        } catch (ReflectiveOperationException refused) {
            throw new IllegalStateException(
                    "cannot define the project's module; set Surefire's useModulePath to false", refused);
        }
    }
}
