package dev.unitgen.agent.sequence;

import dev.unitgen.agent.wire.Input;

/** A candidate test: statements that each leave their value in a variable, and what the core asks about it. */
final class Sequence {
    final int[] variables;
    final int variableCount;
    final Expression[] statements;

    /** The member that each statement calls; null where it only builds or reads a value. */
    final Member[] members;

    /** The variable that each statement calls its member on, or -1. */
    final int[] receivers;

    /** How much there is to read up to and including each statement. */
    final int[] sizes;

    /** What a test could assert on after the last statement. */
    final Expression[] looks;

    /** The branches to take and the mutants to try. */
    final int[] goals;

    /** Whether its input is against the rules, so that it is a test only if the code refuses it. */
    final boolean mustBeRefused;

    /** Whether its input is so ordinary that a crash would be a bug, and whether none of it can be an index. */
    final boolean isPlausible;

    final boolean isFreeOfIndexes;

    private Sequence(Input in, Linker linker) {
        int length = in.u8();
        variables = new int[length];
        statements = new Expression[length];
        members = new Member[length];
        receivers = new int[length];
        sizes = new int[length];
        ExpressionReader reader = new ExpressionReader(in, linker);
        int highest = 0;
        for (int i = 0; i < length; i++) {
            variables[i] = in.u8();
            highest = Math.max(highest, variables[i]);
            statements[i] = reader.read();
            sizes[i] = reader.size();
            receivers[i] = -1;
            Expression call = statements[i] instanceof Loop ? ((Loop) statements[i]).body : statements[i];
            if (call instanceof Call) {
                members[i] = ((Call) call).member;
                receivers[i] = ((Call) call).receiverVariable();
            }
        }
        variableCount = highest + 1;
        looks = reader.readList();
        goals = new int[in.i32()];
        for (int i = 0; i < goals.length; i++) {
            goals[i] = in.i32();
        }
        mustBeRefused = in.bool();
        isPlausible = in.bool();
        isFreeOfIndexes = in.bool();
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

    int act() {
        return statements.length - 1;
    }
}
