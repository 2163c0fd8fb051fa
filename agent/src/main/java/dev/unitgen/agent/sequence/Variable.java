package dev.unitgen.agent.sequence;

/** The value of an earlier statement. */
final class Variable implements Expression {
    static final int COUNT = 256;

    final int number;

    Variable(int number) {
        this.number = number;
    }

    @Override
    public Object evaluate(Object[] variables) {
        return variables[number];
    }
}
