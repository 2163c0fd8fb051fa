package dev.unitgen.agent.sequence;

import java.lang.reflect.InvocationTargetException;

/** A call of a constructor or method, or the read of a field. */
final class Call implements Expression {
    final Member member;
    private final Expression receiver;
    private final Expression[] arguments;

    Call(Member member, Expression receiver, Expression[] arguments) {
        this.member = member;
        this.receiver = receiver;
        this.arguments = arguments;
    }

    int receiverVariable() {
        return receiver instanceof Variable ? ((Variable) receiver).number : -1;
    }

    @Override
    public Object evaluate(Object[] variables) throws ReflectiveOperationException {
        Object target = receiver == null ? null : operand(receiver, variables);
        if (receiver != null && target == null) {
            throw IllFormed.INSTANCE;
        }
        Object[] values = new Object[arguments.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = operand(arguments[i], variables);
        }
        return member.invoke(target, values);
    }

    /** An exception while an operand is built says nothing about the call that it was meant for. */
    static Object operand(Expression expression, Object[] variables) {
        try {
            return expression.evaluate(variables);
        } catch (InvocationTargetException thrown) {
            if (thrown.getCause() instanceof Error) {
                throw (Error) thrown.getCause();
            }
            throw IllFormed.INSTANCE;
        } catch (ReflectiveOperationException unusable) {
            throw IllFormed.INSTANCE;
        }
    }

    /** The sequence itself is at fault, not the code under test. */
    static final class IllFormed extends Error {
        static final IllFormed INSTANCE = new IllFormed();
        private static final long serialVersionUID = 1;

        private IllFormed() {
            super("an argument could not be built", null, false, false);
        }
    }
}
