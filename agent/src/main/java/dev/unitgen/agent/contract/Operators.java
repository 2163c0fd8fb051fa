package dev.unitgen.agent.contract;

import java.lang.reflect.Array;
import java.util.Objects;

/** Java's operators, and the few methods of the JDK that conditions call, on boxed values. */
final class Operators {
    private Operators() {}

    static Object literal(String kind, String text, long number) {
        switch (kind) {
            case "boolean":
                return number != 0;
            case "integer":
                return number == (int) number ? (Object) (int) number : (Object) number;
            case "real":
                return Double.longBitsToDouble(number);
            case "text":
                return text;
            default:
                return null;
        }
    }

    static Object apply(String operator, Object[] operands) {
        Object left = operands[0];
        Object right = operands[operands.length - 1];
        switch (operator) {
            case "!":
                return !(Boolean) left;
            case "length":
                return Array.getLength(left);
            case "[]":
                return Array.get(left, number(right).intValue());
            case "equals":
                return Objects.equals(left, right);
            case "==":
            case "!=":
                boolean isSame = isNumber(left) && isNumber(right)
                        ? (Boolean) apply("<=", operands) && (Boolean) apply(">=", operands)
                        : left == right || left instanceof Boolean && left.equals(right);
                return isSame == operator.equals("==");
            default:
                return numeric(operator, number(left), number(right));
        }
    }

    private static Object numeric(String operator, Number left, Number right) {
        if (isReal(left) || isReal(right)) {
            return real(operator, left.doubleValue(), right.doubleValue());
        }
        if (operator.startsWith("<<") || operator.startsWith(">>")) {
            return shift(operator, left, right.intValue());
        }
        Object result = whole(operator, left.longValue(), right.longValue());
        boolean isInt = result instanceof Long && !(left instanceof Long || right instanceof Long);
        return isInt ? (Object) ((Long) result).intValue() : result;
    }

    private static Object shift(String operator, Number value, int distance) {
        if (value instanceof Long) {
            long wide = value.longValue();
            return operator.equals("<<")
                    ? wide << distance
                    : operator.equals(">>") ? wide >> distance : wide >>> distance;
        }
        int narrow = value.intValue();
        return operator.equals("<<")
                ? narrow << distance
                : operator.equals(">>") ? narrow >> distance : narrow >>> distance;
    }

    private static Object whole(String operator, long left, long right) {
        switch (operator) {
            case "+":
                return left + right;
            case "-":
                return left - right;
            case "*":
                return left * right;
            case "/":
                return left / right;
            case "%":
                return left % right;
            case "abs":
                return Math.abs(left);
            case "min":
                return Math.min(left, right);
            case "max":
                return Math.max(left, right);
            case "&":
                return left & right;
            case "|":
                return left | right;
            case "^":
                return left ^ right;
            case "bitCount":
                return Long.bitCount(left);
            default:
                return real(operator, Long.compare(left, right), 0);
        }
    }

    private static Object real(String operator, double left, double right) {
        switch (operator) {
            case "+":
                return left + right;
            case "-":
                return left - right;
            case "*":
                return left * right;
            case "/":
                return left / right;
            case "%":
                return left % right;
            case "abs":
                return Math.abs(left);
            case "min":
                return Math.min(left, right);
            case "max":
                return Math.max(left, right);
            case "isNaN":
                return Double.isNaN(left);
            case "isInfinite":
                return Double.isInfinite(left);
            case "isFinite":
                return Double.isFinite(left);
            default:
                return operator.contains("=") && left == right
                        || (operator.startsWith("<") ? left < right : left > right);
        }
    }

    private static boolean isNumber(Object value) {
        return value instanceof Number || value instanceof Character;
    }

    private static boolean isReal(Number value) {
        return value instanceof Double || value instanceof Float;
    }

    private static Number number(Object value) {
        return value instanceof Character ? (Number) (int) (Character) value : (Number) value;
    }
}
