package dev.unitgen.agent.contract;

import dev.unitgen.agent.wire.Input;
import java.util.ArrayList;
import java.util.List;

/** One promise: where the guard holds before a call, the property holds after it. */
final class Clause {
    final String sentence;
    final Term guard;
    final Term property;

    private Clause(Input in) {
        sentence = in.string();
        guard = Term.read(in);
        property = Term.read(in);
    }

    static List<Clause> readAll(Input in) {
        List<Clause> clauses = new ArrayList<>();
        for (int count = in.i32(); count > 0; count--) {
            clauses.add(new Clause(in));
        }
        return clauses;
    }
}
