package dev.unitgen.agent.load;

import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSigner;
import java.security.CodeSource;

/** A loader that defines some of its classes from rewritten bytes. */
abstract class DefiningLoader extends URLClassLoader {
    static {
        // A subclass can be only if its superclass is.
        registerAsParallelCapable();
    }

    private final Object packages = new Object();

    DefiningLoader(URL[] urls, ClassLoader parent) {
        super(urls, parent);
    }

    @SuppressWarnings("deprecation") // Java 8 has no getDefinedPackage.
    final Class<?> define(String name, byte[] bytes, URL origin) {
        String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        synchronized (packages) {
            if (!packageName.isEmpty() && getPackage(packageName) == null) {
                definePackage(packageName, null, null, null, null, null, null, null);
            }
        }
        return defineClass(name, bytes, 0, bytes.length, new CodeSource(origin, (CodeSigner[]) null));
    }
}
