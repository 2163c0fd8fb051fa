package dev.unitgen.agent.contract;

/** The code did not do what its Javadoc says. The message tells how. */
public final class Contradiction extends RuntimeException {
    private static final long serialVersionUID = 1;

    Contradiction(String outcome, String sentence) {
        super(outcome + ", but its Javadoc says: " + sentence, null, false, false);
    }
}
