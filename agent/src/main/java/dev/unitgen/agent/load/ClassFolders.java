package dev.unitgen.agent.load;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Folders of class files, searched in order. */
final class ClassFolders {
    private static final String SUFFIX = ".class";

    private final List<File> folders = new ArrayList<>();

    ClassFolders(List<String> paths) {
        paths.forEach(path -> folders.add(new File(path)));
    }

    /** Null for a class that none of them holds. */
    File folderOf(String className) {
        for (File folder : folders) {
            if (fileIn(folder, className).isFile()) {
                return folder;
            }
        }
        return null;
    }

    /** Null for a class that none of them holds. */
    byte[] read(String className) {
        File folder = folderOf(className);
        try {
            return folder == null
                    ? null
                    : Files.readAllBytes(fileIn(folder, className).toPath());
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    /** No Java name has a hyphen, which leaves out META-INF, package-info and module-info. */
    Set<String> classNames() {
        Set<String> names = new LinkedHashSet<>();
        folders.forEach(folder -> collect(folder, "", names));
        return names;
    }

    private static void collect(File folder, String prefix, Set<String> names) {
        File[] files = folder.listFiles((parent, name) -> !name.contains("-"));
        for (File file : files == null ? new File[0] : files) {
            String name = prefix + file.getName();
            if (file.isDirectory()) {
                collect(file, name + ".", names);
            } else if (name.endsWith(SUFFIX)) {
                names.add(name.substring(0, name.length() - SUFFIX.length()));
            }
        }
    }

    private static File fileIn(File folder, String className) {
        return new File(folder, className.replace('.', '/') + SUFFIX);
    }
}
