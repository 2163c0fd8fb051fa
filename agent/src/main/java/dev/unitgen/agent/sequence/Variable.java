package dev.unitgen.agent.sequence;

/** The value of an earlier statement. */
final class Variable implements Expression {

    final int number;

    Variable(int number) {
        this.number = number;
    }

    @Override
    public Object evaluate(Object[] variables) {
        return variables[number];
    }
}
