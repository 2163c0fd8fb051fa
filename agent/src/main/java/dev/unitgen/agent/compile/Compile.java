package dev.unitgen.agent.compile;

import dev.unitgen.agent.wire.Command;
import dev.unitgen.agent.wire.Input;
import dev.unitgen.agent.wire.Output;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles one test class, with the helpers it needs from the source path, and lists the errors and warnings. */
public final class Compile implements Command {
    private static final String ALL = Integer.toString(Integer.MAX_VALUE);
    private static final Pattern LINT = Pattern.compile("\\A.*?: \\[([a-z-]+)] ");

    private JavaCompiler compiler;
    /** Kept, so that each jar is indexed once. */
    private StandardJavaFileManager files;

    @Override
    public void handle(Input in, Output out) throws IOException {
        String encoding = in.string();
        if (files == null) {
            compiler = ToolProvider.getSystemJavaCompiler();
            if (compiler == null) {
                throw new IOException(System.getProperty("java.home")
                        + " has no Java compiler; point the option jvm at a JDK, not a JRE");
            }
            files = compiler.getStandardFileManager(null, Locale.ROOT, Charset.forName(encoding));
        }
        List<String> options = options(in.i32());
        files.setLocation(StandardLocation.CLASS_PATH, paths(in));
        files.setLocation(StandardLocation.SOURCE_PATH, paths(in));
        files.setLocation(StandardLocation.CLASS_OUTPUT, paths(in));
        JavaFileObject source = new Source(in.string(), in.string());

        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        boolean compiled = compiler.getTask(null, files, diagnostics, options, null, Collections.singleton(source))
                .call();
        List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>(diagnostics.getDiagnostics());
        errors.removeIf(diagnostic -> compiled
                ? diagnostic.getSource() != source || diagnostic.getKind() == Diagnostic.Kind.NOTE
                : diagnostic.getKind() != Diagnostic.Kind.ERROR);
        out.bool(compiled).i32(errors.size());
        for (Diagnostic<? extends JavaFileObject> error : errors) {
            JavaFileObject file = error.getSource();
            out.bool(file == source).string(file == null ? "javac" : new File(file.getName()).getName());
            out.i32((int) Math.max(0, error.getLineNumber())).string(error.getMessage(Locale.ROOT));
            // Only the printed form names the kind of a warning.
            Matcher lint = LINT.matcher(error.toString());
            out.string(lint.find() ? lint.group(1) : "");
        }
    }

    private List<String> options(int release) {
        List<String> options =
                new ArrayList<>(Arrays.asList("-proc:none", "-Xlint:all", "-Xmaxerrs", ALL, "-Xmaxwarns", ALL));
        if (release > 0) {
            // JDK 8 knows only -source.
            options.add(compiler.isSupportedOption("--release") < 0 ? "-source" : "--release");
            options.add(Integer.toString(release));
        }
        return options;
    }

    private static List<File> paths(Input in) {
        return in.strings().stream().map(File::new).collect(Collectors.toList());
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String text;

        Source(String simpleName, String text) {
            super(URI.create("string:///" + simpleName + Kind.SOURCE.extension), Kind.SOURCE);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }
}
