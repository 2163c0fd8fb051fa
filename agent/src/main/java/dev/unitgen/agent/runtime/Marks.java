package dev.unitgen.agent.runtime;

import java.util.Arrays;

/** A set of small numbers, to which any thread adds cheaply, and which is emptied in time with its size. */
final class Marks {
    private boolean[] marked = new boolean[1024];
    private int[] members = new int[1024];
    private int size;

    void add(int number) {
        if (!has(number)) {
            addNew(number);
        }
    }

    boolean has(int number) {
        boolean[] known = marked;
        return number < known.length && known[number];
    }

    /** In the order in which they were first added. */
    synchronized int[] take() {
        int[] taken = Arrays.copyOf(members, size);
        for (int number : taken) {
            marked[number] = false;
        }
        size = 0;
        return taken;
    }

    private synchronized void addNew(int number) {
        if (number >= marked.length) {
            members = Arrays.copyOf(members, 2 * number);
            marked = Arrays.copyOf(marked, 2 * number);
        }
        if (!marked[number]) {
            marked[number] = true;
            members[size++] = number;
        }
    }
}
