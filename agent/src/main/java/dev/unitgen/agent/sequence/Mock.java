package dev.unitgen.agent.sequence;

import dev.unitgen.agent.runtime.Budget;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The answers and the calls of one object that the written test will make with Mockito. It behaves as Mockito's does,
 * at a hundredth of the cost. Methods go by {@code name(parameters)}.
 */
final class Mock implements BiFunction<MockClass.Method, Object[], Object> {
    /** The arguments of each call of one method. */
    static final class Calls {
        final List<Object[]> arguments = new ArrayList<>();
    }

    /** Every call is kept, and a mock that never says "no more" is called without end. */
    private static final int WEIGHT_IN_ELEMENTS = 1000;

    private final Linker linker;
    private final int member;
    private final Map<String, Function<Object[], Object>> answers = new HashMap<>();
    private final Map<String, Calls> calls = new HashMap<>();
    private final List<Object> history = new ArrayList<>();

    Mock(Linker linker, int member) {
        this.linker = linker;
        this.member = member;
        linker.outcome().hasMocks = true;
    }

    static Mock behind(Object mocked) throws ReflectiveOperationException {
        Field field = mocked.getClass().getField(MockClass.HANDLER);
        return (Mock) field.get(mocked);
    }

    @Override
    public Object apply(MockClass.Method method, Object[] arguments) {
        Budget.allocate(WEIGHT_IN_ELEMENTS);
        callsOf(method.key).arguments.add(arguments);
        history.add(method.key);
        history.add(arguments);
        Function<Object[], Object> answer = answers.get(method.key);
        Object result = answer != null ? answer.apply(arguments) : method.fallback.get();
        linker.outcome()
                .noteMockCall(member, method.key, arguments, answer == null && result == null && !method.isVoid);
        return result;
    }

    /** The last value is given again and again. */
    Object returns(String method, Object[] values) {
        List<Object> left = new ArrayList<>(Arrays.asList(values));
        answers.put(method, arguments -> left.size() > 1 ? left.remove(0) : left.get(0));
        return null;
    }

    Object echoes(String method, int argument) {
        answers.put(method, arguments -> arguments[argument]);
        return null;
    }

    Object throwsOn(String method, Throwable exception) {
        answers.put(method, arguments -> Mock.<RuntimeException>raise(exception));
        return null;
    }

    Calls callsOf(String method) {
        return calls.computeIfAbsent(method, first -> new Calls());
    }

    /** As a captor does, of a method that was called once. */
    Object captured(String method, int argument) {
        List<Object[]> all = callsOf(method).arguments;
        if (all.size() != 1) {
            throw Call.IllFormed.INSTANCE;
        }
        return all.get(0)[argument];
    }

    List<Object> history() {
        return history;
    }

    @SuppressWarnings("unchecked") // The mocked method declares the exception.
    private static <T extends Throwable> Object raise(Throwable exception) throws T {
        throw (T) exception;
    }
}
