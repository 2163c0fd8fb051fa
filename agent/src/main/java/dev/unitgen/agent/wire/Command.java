package dev.unitgen.agent.wire;

/** Answers one kind of request; whatever it throws reaches the core as an error. */
public interface Command {
    void handle(Input in, Output out) throws Exception;
}
