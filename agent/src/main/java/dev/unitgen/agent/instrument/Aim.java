package dev.unitgen.agent.instrument;

import dev.unitgen.agent.wire.Input;
import java.util.List;
import java.util.regex.Pattern;

/** What the project's classes are probed for while tests are generated. */
public final class Aim {
    /** A top-level class. */
    public final String target;

    public final List<String> operators;

    /** Matches {@code class#method} for the calls that the user forbids. */
    final Pattern forbidden;

    public Aim(Input in) {
        target = in.string();
        operators = in.strings();
        forbidden = Pattern.compile(in.string());
    }
}
