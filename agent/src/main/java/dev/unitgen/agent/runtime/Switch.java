package dev.unitgen.agent.runtime;

import java.util.Arrays;

/** The cases of one switch instruction, which its probe finds by number. */
public final class Switch {
    private static Switch[] tables = new Switch[64];
    private static int count;

    private final int[] keys;
    private final int[] goals;
    private final int defaultGoal;
    private final String[] labels;

    /** Keys are sorted. Labels are the strings whose hashes the keys are, if this is a switch on a string. */
    public Switch(int[] keys, int[] goals, int defaultGoal, String[] labels) {
        this.keys = keys;
        this.goals = goals;
        this.defaultGoal = defaultGoal;
        this.labels = labels;
    }

    public static synchronized void forgetAll() {
        tables = new Switch[64];
        count = 0;
    }

    public static synchronized int register(Switch table) {
        if (count == tables.length) {
            tables = Arrays.copyOf(tables, 2 * count);
        }
        tables[count] = table;
        return count++;
    }

    static Switch at(int number) {
        return tables[number];
    }

    /** Runs before a switch takes the hash of its string. */
    public static void onText(Object text, int number) {
        if (Operands.recording) {
            Switch table = tables[number];
            for (String label : table.labels) {
                Operands.alternative(text, label, table.defaultGoal);
            }
        }
    }

    void choose(int key) {
        int index = Arrays.binarySearch(keys, key);
        Trace.take(index < 0 ? defaultGoal : goals[index]);
        if (labels.length > 0) {
            return;
        }
        if (Trace.measures(defaultGoal)) {
            Trace.miss(defaultGoal, 1);
            for (int i = 0; i < keys.length; i++) {
                Trace.miss(goals[i], Math.abs((long) key - keys[i]) + 1);
            }
        }
        for (int i = 0; Operands.recording && i < keys.length; i++) {
            Operands.alternative((long) key, (long) keys[i], defaultGoal);
        }
    }
}
