package dev.unitgen.oracles;

/** Marks the code whose own calls are not checked. A pattern of names would make weaving twice as slow. */
public interface Oracle {}
