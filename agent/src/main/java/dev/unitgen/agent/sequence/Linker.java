package dev.unitgen.agent.sequence;

import dev.unitgen.agent.load.ProjectLoader;
import dev.unitgen.agent.wire.Input;
import java.util.ArrayList;
import java.util.List;

/** Turns the numbers by which sequences name types and members into those of the current class loader. */
final class Linker {
    static final String STUB_NAME = "UnitgenStub";

    final Scratch scratch = new Scratch();

    private final List<String> typeDescriptors = new ArrayList<>();
    private final List<Class<?>> types = new ArrayList<>();
    private final List<Member> members = new ArrayList<>();
    private final String packagePrefix;
    private ProjectLoader loader;
    private Outcome outcome;

    Linker(String target) {
        packagePrefix = target.substring(0, target.lastIndexOf('.') + 1);
    }

    void use(ProjectLoader fresh) {
        loader = fresh;
        types.replaceAll(stale -> null);
        members.forEach(Member::unlink);
    }

    void readDefinitions(Input in) {
        for (String descriptor : in.strings()) {
            typeDescriptors.add(descriptor);
            types.add(null);
        }
        for (int count = in.i32(); count > 0; count--) {
            members.add(new Member(in, this));
        }
    }

    ProjectLoader loader() {
        return loader;
    }

    void startRun(Outcome started) {
        outcome = started;
    }

    /** Of the run that is under way. */
    Outcome outcome() {
        return outcome;
    }

    /** For the class that is made for a member. */
    String stubName(int member) {
        return packagePrefix + STUB_NAME + member;
    }

    Member member(int number) {
        return members.get(number);
    }

    Class<?> type(int number) throws ClassNotFoundException {
        if (typeDescriptors.get(number).equals("V")) {
            return void.class;
        }
        if (types.get(number) == null) {
            // Asking for an array of it finds primitives and arrays as well as classes.
            types.set(
                    number,
                    Class.forName("[" + typeDescriptors.get(number), false, loader)
                            .getComponentType());
        }
        return types.get(number);
    }
}
