package dev.unitgen.agent.sequence;

import dev.unitgen.agent.wire.Input;

/** A candidate test: statements that each leave their value in a variable. */
final class Sequence {
    final int[] variables;
    final Expression[] statements;

    /** The member that each statement calls; null where it only builds or reads a value. */
    final Member[] members;

    /** The variable that each statement calls its member on, or -1. */
    final int[] receivers;

    /** How much there is to read up to and including each statement. */
    final int[] sizes;

    private Sequence(Input in, Linker linker) {
        int length = in.u8();
        variables = new int[length];
        statements = new Expression[length];
        members = new Member[length];
        receivers = new int[length];
        sizes = new int[length];
        ExpressionReader reader = new ExpressionReader(in, linker);
        for (int i = 0; i < length; i++) {
            variables[i] = in.u8();
            statements[i] = reader.read();
            sizes[i] = reader.size();
            receivers[i] = -1;
            if (statements[i] instanceof Call) {
                members[i] = ((Call) statements[i]).member;
                receivers[i] = ((Call) statements[i]).receiverVariable();
            }
        }
    }

    /** Reads the names that are new in this request, then its sequences. */
    static Sequence[] readAll(Input in, Linker linker) {
        linker.readDefinitions(in);
        Sequence[] all = new Sequence[in.i32()];
        for (int i = 0; i < all.length; i++) {
            all[i] = new Sequence(in, linker);
        }
        return all;
    }
}
