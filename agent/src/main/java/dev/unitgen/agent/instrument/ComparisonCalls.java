package dev.unitgen.agent.instrument;

import dev.unitgen.agent.runtime.Operands;
import dev.unitgen.agent.runtime.Probes;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Probes the calls that compare, search or look up, whose branches lie in code that is not instrumented. */
final class ComparisonCalls {
    private static final String TWO_OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;I)V";
    private static final Pattern EQUALITY =
            Pattern.compile("equals|equalsIgnoreCase|contentEquals|compareTo.*|isBefore|isAfter|isEqual");
    private static final Pattern SEARCH = Pattern.compile(
            "contains.*|startsWith.*|endsWith.*|indexOf.*|lastIndexOf|split|matches|regionMatches|replace.*");
    private static final Pattern LOOK_UP = Pattern.compile("get|getOrDefault|containsKey|contains|indexOf|remove");

    private ComparisonCalls() {}

    /** Returns whether the probe leaves a distance for a branch on the call's result. */
    static boolean probe(MethodNode method, MethodInsnNode call, int site) {
        Type[] types = Type.getArgumentTypes(call.desc);
        boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
        int operand = isStatic ? 1 : 0;
        while (call.name.equals("regionMatches") && operand < types.length && !isObject(types[operand])) {
            operand++;
        }
        if (operand >= types.length || isStatic && !isObject(types[0])) {
            return false;
        }
        boolean onText = (isStatic ? types[0].getInternalName() : call.owner).matches("java/lang/(String|CharSeq).*");
        boolean inContainer = !isStatic && call.owner.startsWith("java/util/");
        boolean inEnum = call.owner.equals("java/lang/Enum") && call.name.equals("valueOf");

        if (!isObject(types[operand])) {
            int sort = types[operand].getSort();
            if (onText && SEARCH.matcher(call.name).matches() && (sort == Type.INT || sort == Type.CHAR)) {
                insert(method, call, operand, site, Operands.class, "search", "(Ljava/lang/Object;II)V");
            }
        } else if (EQUALITY.matcher(call.name).matches()) {
            insert(method, call, operand, site, Probes.class, "measure", TWO_OBJECTS);
            return true;
        } else if (onText && SEARCH.matcher(call.name).matches()) {
            insert(method, call, operand, site, Operands.class, "search", TWO_OBJECTS);
        } else if (inEnum || inContainer && LOOK_UP.matcher(call.name).matches()) {
            insert(method, call, operand, site, Operands.class, "lookUp", TWO_OBJECTS);
        }
        return false;
    }

    private static void insert(
            MethodNode method, MethodInsnNode call, int operand, int site, Class<?> owner, String hook, String shape) {
        Arguments.probeBefore(method, call, arguments -> {
            if (call.getOpcode() == Opcodes.INVOKESTATIC) {
                arguments.load(0);
            } else {
                arguments.code.op(Opcodes.DUP);
            }
            arguments.load(operand).push(site).call(owner, hook, shape);
        });
    }

    private static boolean isObject(Type type) {
        return type.getSort() == Type.OBJECT;
    }
}
