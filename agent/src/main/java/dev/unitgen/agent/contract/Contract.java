package dev.unitgen.agent.contract;

import dev.unitgen.agent.runtime.Mutants;
import dev.unitgen.agent.runtime.Probes;
import dev.unitgen.agent.runtime.Trace;
import dev.unitgen.agent.wire.Input;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;

/** What the Javadoc of one member demands and promises, checked around each call that the search makes. */
public final class Contract {
    /** The call itself. */
    public interface Invocation {
        Object run() throws ReflectiveOperationException;
    }

    private final Callee callee;
    private final Term legal;
    private final List<Clause> throwsClauses;
    private final List<Clause> returnClauses;

    public Contract(Input in, Callee callee) {
        this.callee = callee;
        legal = Term.read(in);
        throwsClauses = Clause.readAll(in);
        returnClauses = Clause.readAll(in);
    }

    /** An illegal call ends in {@code illegal}, unless the code itself refuses it, which is worth a test. */
    public Object check(ClassLoader loader, Object receiver, Object[] arguments, Invocation call, Error illegal)
            throws ReflectiveOperationException {
        // A mutant is meant to break promises, and its test must see what it really does.
        if (Mutants.active() != Mutants.NONE || callee.isOverriddenIn(receiver)) {
            return call.run();
        }
        Frame frame = new Frame(loader, callee, receiver, arguments);
        boolean isLegal = !is(false, legal, frame);
        List<Clause> due = applying(throwsClauses, frame);
        List<Clause> expected = applying(returnClauses, frame);
        try {
            frame.result = call.run();
        } catch (InvocationTargetException thrown) {
            if (!isLegal && !Probes.wasRaised(thrown.getCause())) {
                throw illegal;
            }
            judge(thrown.getCause(), isLegal ? due : new ArrayList<>(), frame);
            throw thrown;
        }
        if (!isLegal) {
            throw illegal;
        }
        if (!due.isEmpty()) {
            throw contradiction("throws nothing", due);
        }
        if (!expected.isEmpty() && is(false, expected.get(0).property, frame)) {
            throw contradiction("returns something else", expected);
        }
        return frame.result;
    }

    /** The property of a {@code @throws} tells whether the exception, which stands in for the result, is allowed. */
    private void judge(Throwable thrown, List<Clause> due, Frame frame) throws InvocationTargetException {
        frame.result = thrown;
        if (due.isEmpty() || thrown instanceof Error) {
            return;
        }
        if (due.stream().allMatch(clause -> is(false, clause.property, frame))) {
            throw contradiction("throws " + thrown.getClass().getSimpleName(), due);
        }
        // What is promised is no crash, even if the JVM raised it.
        Probes.raise(thrown);
    }

    /** Thrown as if by the call, so that nothing is asserted about it. */
    private InvocationTargetException contradiction(String outcome, List<Clause> broken) {
        return new InvocationTargetException(new Contradiction(callee + " " + outcome, broken.get(0).sentence));
    }

    private static List<Clause> applying(List<Clause> clauses, Frame frame) {
        List<Clause> applying = new ArrayList<>(clauses);
        applying.removeIf(clause -> !is(true, clause.guard, frame));
        return applying;
    }

    /** A condition that throws is neither. The getters that it calls earn no coverage, as no test will call them. */
    private static boolean is(boolean truth, Term condition, Frame frame) {
        int taken = Trace.takenCount();
        int missed = Trace.missedCount();
        try {
            return condition.holds(frame) == truth;
        } catch (ReflectiveOperationException | RuntimeException undecided) {
            return false;
        } finally {
            Trace.keepFirst(taken, missed);
        }
    }
}
