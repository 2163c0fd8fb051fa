package dev.unitgen.agent.instrument.operator;

/** Changes the value that a method returns, and nothing else. */
interface ResultOperator extends Operator {
    @Override
    default boolean changesResultOnly() {
        return true;
    }
}
