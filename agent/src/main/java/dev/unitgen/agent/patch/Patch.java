package dev.unitgen.agent.patch;

import java.util.Arrays;
import java.util.List;

/** Code to insert at one kind of point in some methods of the JDK. Those that a JDK lacks are passed over. */
public final class Patch {
    enum Point {
        ENTRY,
        EXIT,
        BEFORE_CALL,
        AFTER_CALL,
        AFTER_STATIC_READ,
        BEFORE_ARRAY_READ
    }

    final Methods methods;
    private final Point point;
    private final List<String> members;
    private final Code[] code;

    /** The members, separated by spaces, name the methods called or fields read at the point. */
    Patch(Methods methods, Point point, String members, Code[] code) {
        this.methods = methods;
        this.point = point;
        this.members = Arrays.asList(members.split(" "));
        this.code = code;
    }

    void emitAt(Point reached, String member, PatchedMethod method) {
        if (reached == point && members.contains(member)) {
            for (Code part : code) {
                part.emit(method);
            }
        }
    }
}
