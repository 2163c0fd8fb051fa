package dev.unitgen.agent.instrument.operator;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The operators, by the names that the core gives them. */
public final class Operators {
    private static final Map<String, Operator> BY_NAME = new HashMap<>();

    static {
        BY_NAME.put("conditional-boundary", Conditional.BOUNDARY);
        BY_NAME.put("negate-conditional", Conditional.NEGATE);
        BY_NAME.put("remove-equality-if", Conditional.EQUALITY_IF);
        BY_NAME.put("remove-equality-else", Conditional.EQUALITY_ELSE);
        BY_NAME.put("remove-order-if", Conditional.ORDER_IF);
        BY_NAME.put("remove-order-else", Conditional.ORDER_ELSE);
        BY_NAME.put("math", new Arithmetic());
        BY_NAME.put("increments", new Increments());
        BY_NAME.put("invert-negatives", new InvertNegatives());
        BY_NAME.put("void-call", new VoidCall());
        BY_NAME.put("true-return", new BooleanReturn(true));
        BY_NAME.put("false-return", new BooleanReturn(false));
        BY_NAME.put("primitive-return", new PrimitiveReturn());
        BY_NAME.put("empty-return", new EmptyReturn());
        BY_NAME.put("null-return", new NullReturn());
        BY_NAME.put("negate-instanceof", new NegateInstanceof());
        BY_NAME.put("minus-one-return", new MinusOneReturn());
        BY_NAME.put("throw-return", new ThrowReturn());
        BY_NAME.put("switch", new SwitchDefault());
    }

    private Operators() {}

    public static Operator named(String name) {
        return Objects.requireNonNull(BY_NAME.get(name), name);
    }
}
