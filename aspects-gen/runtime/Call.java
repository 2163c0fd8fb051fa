package dev.unitgen.oracles;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** One call from a test into documented code, with what the Javadoc says must come of it. */
public final class Call implements Oracle {
    private static final ThreadLocal<Deque<Call>> OPEN = ThreadLocal.withInitial(ArrayDeque::new);
    private static final Call UNDOCUMENTED = new Call(Call.class, "", null);

    private final Class<?> owner;
    private final String name;
    private final Object[] arguments;
    private final Map<String, Class<?>> due = new LinkedHashMap<>();
    private final List<Class<?>> possible = new ArrayList<>();
    private Predicate<Object> postcondition;
    private String returnSentence;
    private boolean judged = true;

    /** A constructor's name is "new". */
    public Call(Class<?> owner, String name, Object[] arguments) {
        this.owner = owner;
        this.name = name;
        this.arguments = arguments;
    }

    /** Each call that is entered ends in {@link #returned} or {@link #threw}. */
    static void enter() {
        OPEN.get().push(UNDOCUMENTED);
    }

    /** Takes over the entered call if the documented code will run, and neither an override nor a mock. */
    public boolean reaches(Object receiver) {
        boolean reaches = receiver != null
                && (receiver == owner || Overrides.runsCodeOf(receiver.getClass(), owner, name, arguments.length))
                && !Mocks.isMock(receiver);
        if (reaches) {
            OPEN.get().pop();
            OPEN.get().push(this);
        }
        return reaches;
    }

    /** A mock would record the question as an interaction. */
    public boolean canAsk(Object argument) {
        return !Mocks.isMock(argument);
    }

    public boolean throwsIf(boolean condition, Class<?> exception, String sentence) {
        if (condition) {
            due.put(sentence, exception);
        }
        return condition;
    }

    /** For an exception whose condition is not known in full. */
    public void mayThrow(Class<?> exception) {
        possible.add(exception);
    }

    public void requires(boolean condition, String sentence) {
        if (!condition) {
            judged = false;
            TestRun.current().brokePrecondition(report("breaks a precondition", sentence));
        }
    }

    /** The first whose condition holds applies. */
    @SuppressWarnings("unchecked")
    public <T> void ensuresIf(boolean condition, Predicate<T> property, String sentence) {
        if (condition && postcondition == null) {
            postcondition = (Predicate<Object>) property;
            returnSentence = sentence;
        }
    }

    /** For a call whose conditions could not be evaluated. */
    public void abstain() {
        judged = false;
    }

    static void returned(Object result) {
        Call call = OPEN.get().pop();
        if (!call.judged || call.name.equals("new") && Mocks.isMock(result)) {
            return;
        }
        if (!call.due.isEmpty()) {
            call.failDue("did not throw ", null);
        }
        if (call.postcondition != null && refutes(result, call.postcondition)) {
            call.fail("returned " + Values.show(result), call.returnSentence, null);
        }
    }

    static void threw(Throwable thrown) {
        Call call = OPEN.get().pop();
        if (call.due.values().stream().anyMatch(type -> type.isInstance(thrown))) {
            TestRun.current().promised(thrown);
        } else if (call.judged
                && !call.due.isEmpty()
                && thrown instanceof Exception
                && call.possible.stream().noneMatch(type -> type.isInstance(thrown))) {
            call.failDue("threw " + thrown.getClass().getSimpleName() + ", not ", thrown);
        }
    }

    private static boolean refutes(Object result, Predicate<Object> property) {
        try {
            return !Mocks.isMock(result) && !property.test(result);
        } catch (RuntimeException undecided) {
            return false;
        }
    }

    private void failDue(String outcome, Throwable cause) {
        Map.Entry<String, Class<?>> first = due.entrySet().iterator().next();
        fail(outcome + first.getValue().getSimpleName(), first.getKey(), cause);
    }

    private void fail(String outcome, String sentence, Throwable cause) {
        throw TestRun.current().violated(new AssertionError(report(outcome, sentence), cause));
    }

    private String report(String outcome, String sentence) {
        String member = name.equals("new") ? "new " + owner.getSimpleName() : owner.getSimpleName() + "." + name;
        StackTraceElement site = Traces.tidy(new Throwable()).getStackTrace()[0];
        return member + "(" + Values.showAll(arguments) + ") " + outcome + ", at " + site.getFileName() + ":"
                + site.getLineNumber() + ". Its Javadoc says: " + sentence;
    }
}
