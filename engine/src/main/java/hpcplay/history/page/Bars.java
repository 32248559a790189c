package hpcplay.history.page;

import hpcplay.history.Timeline;
import hpcplay.report.Remarks;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The page's timeline: the tasks that took longest, in the order in which they ran. */
final class Bars {
    private static final int MOST = 25;
    /** In percent, so that the quickest task can still be seen. */
    private static final double NARROWEST = 0.2;

    private Bars() {}

    static List<Object> of(Timeline timeline, Duration whole) {
        List<Timeline.Row> timed =
                timeline.rows().stream().filter(row -> !row.spans().isEmpty()).toList();
        Set<Timeline.Row> longest = timed.stream()
                .sorted(Comparator.comparingLong(Timeline.Row::millis).reversed())
                .limit(MOST)
                .collect(Collectors.toSet());
        return timed.stream()
                .filter(longest::contains)
                .map(row -> bar(row, Math.max(1, whole.toMillis())))
                .toList();
    }

    private static Object bar(Timeline.Row row, long whole) {
        List<Map<String, String>> spans = row.spans().stream()
                .map(span -> Map.of(
                        "from", percent(100.0 * span.from() / whole),
                        "width", percent(Math.max(NARROWEST, 100.0 * (span.to() - span.from()) / whole))))
                .toList();
        return Map.of(
                "title",
                row.title(),
                "time",
                Remarks.time(Duration.ofMillis(row.millis())),
                "spans",
                spans,
                "slowest",
                row.slowest() + ", " + Remarks.time(Duration.ofMillis(row.slowestMillis())));
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.2f%%", share);
    }
}
