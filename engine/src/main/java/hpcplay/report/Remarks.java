package hpcplay.report;

import static java.util.stream.Collectors.joining;

import hpcplay.run.Event;
import hpcplay.run.Tally;
import hpcplay.value.NodeSet;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** What every display for people says in the same words. */
public final class Remarks {
    static final String INTERRUPTED = "\nInterrupted: no new task starts. Press Ctrl-C again to stop at once.";

    private Remarks() {}

    public static String warning(String message) {
        return "[WARNING]: " + message;
    }

    static String of(Event.Waiting waiting) {
        return "waiting: [%s] %s (%d s)"
                .formatted(
                        NodeSet.fold(waiting.hosts()),
                        waiting.task(),
                        waiting.time().toSeconds());
    }

    /** As in "3.2 s", "4 min 05 s" or "1 h 12 min". */
    public static String time(Duration time) {
        if (time.toHours() > 0)
            return String.format(Locale.ROOT, "%d h %02d min", time.toHours(), time.toMinutesPart());
        if (time.toMinutes() > 0)
            return String.format(Locale.ROOT, "%d min %02d s", time.toMinutes(), time.toSecondsPart());
        return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
    }

    public static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** The counts that are not zero, as in "ok=12 changed=3". */
    public static String counts(Tally tally) {
        Map<String, Integer> counts = tally.byName();
        counts.values().removeIf(count -> count == 0);
        return counts.entrySet().stream()
                .map(count -> count.getKey() + "=" + count.getValue())
                .collect(joining(" "));
    }
}
