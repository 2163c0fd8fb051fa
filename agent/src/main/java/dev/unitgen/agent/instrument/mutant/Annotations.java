package dev.unitgen.agent.instrument.mutant;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.TypeReference;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The annotations of classes and methods, as descriptors, and the promises about null that they make. */
final class Annotations {
    private static final String JSPECIFY = "Lorg/jspecify/annotations/";

    private Annotations() {}

    static List<String> of(ClassNode type) {
        return descriptors(both(type.visibleAnnotations, type.invisibleAnnotations));
    }

    static List<String> of(MethodNode method) {
        return descriptors(both(method.visibleAnnotations, method.invisibleAnnotations));
    }

    static boolean returnsNonNull(MethodNode method, boolean inMarkedClass) {
        boolean isNullable = both(method.visibleTypeAnnotations, method.invisibleTypeAnnotations)
                .anyMatch(one -> one.desc.equals(JSPECIFY + "Nullable;")
                        && one.typePath == null
                        && new TypeReference(one.typeRef).getSort() == TypeReference.METHOD_RETURN);
        List<String> own = of(method);
        return own.stream().anyMatch(one -> one.endsWith("NotNull;"))
                || !isNullable && marking(own).orElse(inMarkedClass);
    }

    /** Whether JSpecify's nearest word on the class, those around it, its package or its module is NullMarked. */
    static boolean isNullMarked(ClassNode type, Function<String, ClassNode> classes) {
        List<String> scopes = new ArrayList<>();
        int packageEnd = type.name.lastIndexOf('/') + 1;
        for (int end = type.name.lastIndexOf('$'); end > packageEnd; end = type.name.lastIndexOf('$', end - 1)) {
            scopes.add(type.name.substring(0, end));
        }
        scopes.add(type.name.substring(0, packageEnd) + "package-info");
        scopes.add("module-info");
        return Stream.concat(Stream.of(type), scopes.stream().map(classes).filter(Objects::nonNull))
                .map(scope -> marking(of(scope)))
                .filter(Optional::isPresent)
                .findFirst()
                .map(Optional::get)
                .orElse(false);
    }

    private static Optional<Boolean> marking(List<String> annotations) {
        boolean isMarked = annotations.contains(JSPECIFY + "NullMarked;");
        return isMarked == annotations.contains(JSPECIFY + "NullUnmarked;") ? Optional.empty() : Optional.of(isMarked);
    }

    private static <T> Stream<T> both(List<T> visible, List<T> invisible) {
        return Stream.of(visible, invisible).filter(Objects::nonNull).flatMap(List::stream);
    }

    private static List<String> descriptors(Stream<AnnotationNode> annotations) {
        return annotations.map(one -> one.desc).collect(Collectors.toList());
    }
}
