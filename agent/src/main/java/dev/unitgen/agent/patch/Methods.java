package dev.unitgen.agent.patch;

import dev.unitgen.agent.patch.Patch.Point;

/** Selects methods of the JDK, and makes patches for them. */
public final class Methods {
    final String[] owners;
    private final String[] selectors;

    private Methods(String owners, String selectors) {
        this.owners = owners.split(" ");
        this.selectors = selectors.split(" ");
    }

    /**
     * Both lists are separated by spaces. An owner is an internal class name. A selector is {@code *}, a name for all
     * its overloads, or a name with the start of a descriptor, such as {@code nextInt(I)}.
     */
    public static Methods in(String owners, String selectors) {
        return new Methods(owners, selectors);
    }

    public Patch atEntry(Code... code) {
        return new Patch(this, Point.ENTRY, "", code);
    }

    /** Before each return, with the result on the stack. */
    public Patch atExit(Code... code) {
        return new Patch(this, Point.EXIT, "", code);
    }

    public Patch beforeCall(String callees, Code... code) {
        return new Patch(this, Point.BEFORE_CALL, callees, code);
    }

    public Patch afterCall(String callees, Code... code) {
        return new Patch(this, Point.AFTER_CALL, callees, code);
    }

    public Patch afterStaticRead(String fields, Code... code) {
        return new Patch(this, Point.AFTER_STATIC_READ, fields, code);
    }

    /** Before each read from an array of objects, with the array and the index on the stack. */
    public Patch beforeArrayRead(Code... code) {
        return new Patch(this, Point.BEFORE_ARRAY_READ, "", code);
    }

    boolean include(String name, String descriptor) {
        for (String selector : selectors) {
            boolean selected = selector.indexOf('(') < 0
                    ? selector.equals(name) || selector.equals("*")
                    : selector.startsWith(name) && name.concat(descriptor).startsWith(selector);
            if (selected) {
                return true;
            }
        }
        return false;
    }
}
