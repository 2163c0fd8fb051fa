package dev.unitgen.agent.sequence;

/** A part of a call sequence that yields a value. */
interface Expression {
    /** What the called code throws arrives as an {@code InvocationTargetException}. */
    Object evaluate(Object[] variables) throws ReflectiveOperationException;
}
