package dev.unitgen.maven;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.UUID;
import org.apache.maven.plugin.MojoFailureException;

/** Unpacks what the plugin's jar carries. It goes to the build folder, because temp folders may forbid execution. */
final class Bundle {
    /** Like a native library, this belongs to one class loader. */
    private static boolean libraryLoaded;

    private Bundle() {}

    static synchronized void loadLibrary(Path folder) throws IOException, MojoFailureException {
        if (libraryLoaded) {
            return;
        }
        String platform = System.getProperty("os.name") + "-" + System.getProperty("os.arch");
        String name = System.mapLibraryName("unitgen");
        // The JVM refuses to load one file into two class loaders.
        Path copy = writeUnique(folder, name, read(platform + "/" + name));
        try {
            System.load(copy.toString());
            libraryLoaded = true;
        } catch (UnsatisfiedLinkError e) {
            throw new MojoFailureException("cannot load unitgen's library (" + e.getMessage()
                    + "); check that the build folder allows execution, and that unitgen was built for this system");
        } finally {
            // Windows keeps a loaded library; there it stays until the next mvn clean.
            copy.toFile().delete();
        }
    }

    static Path unpack(String name, Path folder) throws IOException, MojoFailureException {
        byte[] content = read(name);
        Path file = folder.resolve(name);
        // Another run may be using the file, so it is left alone or replaced whole.
        if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), content)) {
            Files.move(writeUnique(folder, name, content), file, StandardCopyOption.ATOMIC_MOVE);
        }
        return file;
    }

    private static Path writeUnique(Path folder, String suffix, byte[] content) throws IOException {
        return Files.write(Files.createDirectories(folder).resolve(UUID.randomUUID() + "-" + suffix), content);
    }

    private static byte[] read(String name) throws IOException, MojoFailureException {
        try (InputStream in = Bundle.class.getResourceAsStream("/bundle/" + name)) {
            if (in == null) {
                throw new MojoFailureException("this build of unitgen has no " + name
                        + "; build it on this machine, with mvn install -DskipTests at the root of its sources");
            }
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            byte[] buffer = new byte[1 << 16];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                content.write(buffer, 0, count);
            }
            return content.toByteArray();
        }
    }
}
