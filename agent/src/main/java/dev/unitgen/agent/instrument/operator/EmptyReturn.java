package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** {@code return name} becomes {@code return ""}, and likewise for each type that has an empty value. */
final class EmptyReturn implements ResultOperator {
    private static final Pattern MAKES_EMPTY = Pattern.compile("java/util/((Optional|stream/Stream)\\.empty"
            + "|Collections\\.empty(List|Map|Set)|(List|Map|Set)\\.of)\\(\\).*");
    private static final Map<Type, Empty> EMPTIES = new HashMap<>();

    static {
        zero(Integer.class, Type.INT_TYPE, "0");
        zero(Short.class, Type.SHORT_TYPE, "0");
        zero(Character.class, Type.CHAR_TYPE, "0");
        zero(Long.class, Type.LONG_TYPE, "0L");
        zero(Float.class, Type.FLOAT_TYPE, "0");
        zero(Double.class, Type.DOUBLE_TYPE, "0");
        EMPTIES.put(Type.getType(String.class), new Empty("return value with \"\"", () -> new Code().push("")));
        made(Optional.class, "empty", Optional.class, Optional.class);
        made(Stream.class, "empty", Stream.class, Stream.class);
        made(Collections.class, "emptyMap", Map.class, Map.class);
        made(Collections.class, "emptySet", Set.class, Set.class);
        made(Collections.class, "emptyList", List.class, List.class);
        made(Collections.class, "emptyList", List.class, Collection.class);
        made(Collections.class, "emptyList", List.class, Iterable.class);
    }

    static boolean knows(Type type) {
        return EMPTIES.containsKey(type);
    }

    @Override
    public String describe(Place place) {
        Empty empty = EMPTIES.get(place.returned());
        return empty == null || isEmpty(Returned.source(place)) ? null : place.inMethod("replaced " + empty.change);
    }

    @Override
    public void insert(Schema schema, AbstractInsnNode instruction, int mutant) {
        schema.returnInstead(instruction, EMPTIES.get(schema.returnType).push.get(), mutant);
    }

    private static boolean isEmpty(AbstractInsnNode source) {
        if (source instanceof MethodInsnNode) {
            MethodInsnNode call = (MethodInsnNode) source;
            return MAKES_EMPTY.matcher(call.owner + "." + call.name + call.desc).matches();
        }
        return source instanceof LdcInsnNode ? "".equals(((LdcInsnNode) source).cst) : Numeric.pushesZero(source);
    }

    private static void zero(Class<?> box, Type primitive, String text) {
        String boxing = Type.getMethodDescriptor(Type.getType(box), primitive);
        Supplier<Code> push = () -> new Code().op(Numeric.of(primitive).zero).call(box, "valueOf", boxing);
        EMPTIES.put(Type.getType(box), new Empty(box.getSimpleName() + " return value with " + text, push));
    }

    private static void made(Class<?> owner, String name, Class<?> result, Class<?> returned) {
        Supplier<Code> push = () -> new Code().call(owner, name, "()" + Type.getDescriptor(result));
        EMPTIES.put(Type.getType(returned), new Empty("return value with " + owner.getSimpleName() + "." + name, push));
    }

    private static final class Empty {
        final String change;
        final Supplier<Code> push;

        Empty(String change, Supplier<Code> push) {
            this.change = change;
            this.push = push;
        }
    }
}
