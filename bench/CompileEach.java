import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles the sources of each subfolder apart, and prints those that fail. Takes a folder, class path and encoding. */
public final class CompileEach {
    public static void main(String[] args) throws IOException {
        for (Path folder : Files.list(Path.of(args[0])).toList()) {
            Stream<String> options =
                    Stream.of("--release", "8", "-proc:none", "-cp", args[1], "-encoding", args[2], "-d", "" + folder);
            try (Stream<Path> files = Files.walk(folder)) {
                Stream<String> sources = files.map(Path::toString).filter(file -> file.endsWith(".java"));
                String[] arguments = Stream.concat(options, sources).toArray(String[]::new);
                if (ToolProvider.getSystemJavaCompiler().run(null, null, OutputStream.nullOutputStream(), arguments)
                        != 0) {
                    System.out.println(folder.getFileName());
                }
            }
        }
    }
}
