package hpcplay.run;

import java.util.LinkedHashMap;
import java.util.Map;

/** One host's line of the recap, counted as Ansible counts. */
public record Tally(int ok, int changed, int unreachable, int failed, int skipped, int rescued, int ignored) {
    public static final Tally NONE = new Tally(0, 0, 0, 0, 0, 0, 0);

    public static Tally of(TaskReport report, boolean rescued) {
        int changed = report.summary().result().changed() ? 1 : 0;
        if (report.ignored()) return new Tally(1, changed, 0, 0, 0, 0, 1);
        return switch (report.summary().status()) {
            case OK, CHANGED, UNKNOWN -> new Tally(1, changed, 0, 0, 0, 0, 0);
            case SKIPPED -> new Tally(0, 0, 0, 0, 1, 0, 0);
            case UNREACHABLE -> new Tally(0, 0, 1, 0, 0, 0, 0);
            case FAILED -> new Tally(0, 0, 0, rescued ? 0 : 1, 0, rescued ? 1 : 0, 0);
        };
    }

    public boolean hasFailed() {
        return failed + unreachable > 0;
    }

    /** A copy of the counts, in the order of the recap. */
    public Map<String, Integer> byName() {
        Map<String, Integer> counts = new LinkedHashMap<>();
        counts.put("ok", ok);
        counts.put("changed", changed);
        counts.put("unreachable", unreachable);
        counts.put("failed", failed);
        counts.put("skipped", skipped);
        counts.put("rescued", rescued);
        counts.put("ignored", ignored);
        return counts;
    }

    public Tally plus(Tally other) {
        return new Tally(
                ok + other.ok,
                changed + other.changed,
                unreachable + other.unreachable,
                failed + other.failed,
                skipped + other.skipped,
                rescued + other.rescued,
                ignored + other.ignored);
    }
}
