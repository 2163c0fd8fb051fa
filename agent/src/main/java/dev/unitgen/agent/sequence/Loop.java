package dev.unitgen.agent.sequence;

import dev.unitgen.agent.runtime.Budget;

/** One call, made a number of times. */
final class Loop implements Expression {
    final Expression body;
    private final Expression times;

    Loop(Expression times, Expression body) {
        this.times = times;
        this.body = body;
    }

    @Override
    public Object evaluate(Object[] variables) throws ReflectiveOperationException {
        for (int left = (Integer) times.evaluate(variables); left > 0; left--) {
            Budget.tick();
            Call.operand(body, variables);
        }
        return null;
    }
}
