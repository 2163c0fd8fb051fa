package dev.unitgen.agent.runtime;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Learns which files the user's tests change, and keeps altered code from changing any other. */
final class OpenFiles {
    /** Follows the name of a folder in which tests create files, perhaps under another name each time. */
    private static final String NEW_FILES = File.separator;

    private final List<Path> writableFolders = new ArrayList<>();
    private final Path ownTempFolder = resolved(System.getProperty("java.io.tmpdir"));
    private final Set<String> changed = new TreeSet<>();
    /** Made by tests under protection, newest first. */
    private final Deque<Path> created = new ArrayDeque<>();
    /** Null while every file may change. */
    private Set<String> allowed;

    OpenFiles(List<String> folders) {
        for (String folder : folders) {
            writableFolders.add(resolved(folder));
        }
    }

    synchronized void watch() {
        allowed = null;
    }

    synchronized List<String> takeChanged() {
        List<String> taken = new ArrayList<>(changed);
        changed.clear();
        return taken;
    }

    synchronized void protect(List<String> files) {
        allowed = new HashSet<>(files);
    }

    boolean admit(String name) {
        Path path;
        try {
            path = resolved(name);
        } catch (InvalidPathException namesNoFile) {
            return true;
        }
        if (!path.startsWith(ownTempFolder)) {
            Guards.noteSharedResource();
        }
        return isInWritableFolder(path) || admit(path, !Files.exists(path, LinkOption.NOFOLLOW_LINKS));
    }

    /** Lets a file change that altered code was allowed to create. */
    synchronized void adopt(String name) {
        Path path = resolved(name);
        if (allowed != null && !isInWritableFolder(path)) {
            allowNew(path);
        }
    }

    /** A mutant may keep a test from tidying up. What it left would litter the project and upset other workers. */
    void removeCreated() {
        List<Path> litter;
        synchronized (this) {
            litter = new ArrayList<>(created);
            created.clear();
        }
        litter.forEach(path -> path.toFile().delete());
    }

    private void allowNew(Path path) {
        if (allowed.add(path.toString())) {
            created.push(path);
        }
    }

    private synchronized boolean admit(Path path, boolean isNew) {
        if (allowed == null) {
            changed.add(path.toString());
            if (isNew) {
                changed.add(path.getParent() + NEW_FILES);
            }
            return true;
        }
        if (isNew && allowed.contains(path.getParent() + NEW_FILES)) {
            allowNew(path);
            allowed.add(path + NEW_FILES);
        }
        return allowed.contains(path.toString());
    }

    private boolean isInWritableFolder(Path path) {
        return writableFolders.stream().anyMatch(path::startsWith);
    }

    private static Path resolved(String name) {
        try {
            return WritableFolder.resolved(Paths.get(name));
        } catch (IOException danglingLink) {
            return Paths.get(name).toAbsolutePath().normalize();
        }
    }
}
