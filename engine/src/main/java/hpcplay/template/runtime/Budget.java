package hpcplay.template.runtime;

import hpcplay.value.Value;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * Bounds what one evaluation does in all, however it is spread over loops, filters, files and hosts. It counts work and
 * not time, so a template that passes once passes on any machine.
 */
public final class Budget {
    private static final long STEPS = 4_000_000;
    private static final long MORE_STEPS_PER_HOST = 20_000;
    private static final int MAX_HELD_CHARACTERS = 96 << 20;

    private static final int PARTS_OF_A_STEP = 256;

    // By thread, because one evaluation passes through many hosts' scopes by way of hostvars.
    private static final ThreadLocal<Budget> CURRENT = ThreadLocal.withInitial(Budget::new);

    /** Each weight is about the time or the memory that one of them takes, whichever runs out first. */
    public enum Work {
        CHARACTER_COPIED(1),
        ITEM_COPIED(16),
        CHARACTER_READ(4),
        CHARACTER_MATCHED(4),
        VALUE_READ(48),
        STEP(PARTS_OF_A_STEP),
        VALUE_MADE(3 * PARTS_OF_A_STEP),
        CHARACTER_PARSED(PARTS_OF_A_STEP),
        LONG_STEP(10 * PARTS_OF_A_STEP),
        FILE(400 * PARTS_OF_A_STEP);

        private final int parts;

        Work(int parts) {
            this.parts = parts;
        }
    }

    private boolean open;
    private IntSupplier hosts = () -> 0;
    private long steps;
    private long spent;
    private long held;

    private Budget() {}

    /** Runs an evaluation with a budget of its own, unless it is part of another. The hosts are counted only if it runs short. */
    public static <T> T within(IntSupplier hosts, Supplier<T> evaluation) {
        Budget budget = CURRENT.get();
        if (budget.open) return evaluation.get();
        budget.open = true;
        budget.hosts = hosts;
        budget.steps = STEPS;
        budget.spent = 0;
        budget.held = 0;
        try {
            return evaluation.get();
        } finally {
            budget.open = false;
        }
    }

    /** For code that counts often, and so looks the budget up once. */
    public static Budget current() {
        return CURRENT.get();
    }

    public static void spend(Work work, long times) {
        current().count(work, times);
    }

    public void count(Work work, long times) {
        spent += work.parts * times;
        if (!open || spent <= steps * PARTS_OF_A_STEP) return;
        steps = STEPS + MORE_STEPS_PER_HOST * hosts.getAsInt();
        if (spent > steps * PARTS_OF_A_STEP) {
            throw new Problem("the template takes over " + steps
                    + " steps; look for loops within loops, or data that multiplies");
        }
    }

    /** What the running evaluation has taken so far, or else the last one in all. */
    public long stepsTaken() {
        return spent / PARTS_OF_A_STEP;
    }

    public static void step() {
        spend(Work.STEP, 1);
    }

    /** Notes a value that a template has computed and puts into a list or mapping, where its text stays in memory. */
    public static Value hold(Value value) {
        Budget budget = CURRENT.get();
        Value bare = value instanceof Value.Secret secret ? secret.revealed() : value;
        if (bare instanceof Value.Text text) budget.held += text.value().length();
        if (budget.open && budget.held > MAX_HELD_CHARACTERS) {
            throw new Problem("the template collects over " + (MAX_HELD_CHARACTERS >> 20) + " MiB of text");
        }
        return value;
    }
}
