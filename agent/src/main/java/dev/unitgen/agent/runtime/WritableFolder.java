package dev.unitgen.agent.runtime;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Decides whether a path, with its links and dots resolved, lies where guarded code may write. */
final class WritableFolder {
    private WritableFolder() {}

    static boolean holds(File folder, String path) {
        // SecureRandom.setSeed writes its seed to these.
        if (path.equals("/dev/random") || path.equals("/dev/urandom")) {
            return new CallStack().passesThrough("sun.security.provider.NativePRNG");
        }
        try {
            return folder != null && resolved(Paths.get(path)).startsWith(resolved(folder.toPath()));
        } catch (IOException | InvalidPathException unresolvable) {
            return false;
        }
    }

    /** Fails on a dangling link, through which a write could create a file anywhere. */
    static Path resolved(Path path) throws IOException {
        Path existing = path.toAbsolutePath();
        Path missing = Paths.get("");
        while (existing.getParent() != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            missing = existing.getFileName().resolve(missing);
            existing = existing.getParent();
        }
        return existing.toRealPath().resolve(missing).normalize();
    }
}
