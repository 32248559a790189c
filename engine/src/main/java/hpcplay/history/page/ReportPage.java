package hpcplay.history.page;

import static hpcplay.report.Screen.printable;

import com.github.mustachejava.DefaultMustacheFactory;
import hpcplay.history.RunRecord;
import hpcplay.history.Summary;
import hpcplay.history.Timeline;
import hpcplay.report.Remarks;
import hpcplay.run.Tally;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes a record as one HTML page, which needs no other file and runs no script. The template escapes all text. */
public final class ReportPage {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss z", Locale.ROOT).withZone(ZoneId.systemDefault());

    private final RunRecord record;
    private final Summary run;
    private final Timeline timeline;

    private ReportPage(RunRecord record) {
        this.record = record;
        this.run = record.summary();
        this.timeline = record.timeline();
    }

    public static String of(RunRecord record) {
        StringWriter page = new StringWriter();
        new DefaultMustacheFactory("hpcplay/history/page")
                .compile("report.mustache")
                .execute(page, new ReportPage(record).view());
        // The markup has no control characters of its own.
        return printable(page.toString());
    }

    private Map<String, Object> view() {
        Details details = new Details(record, timeline);
        Optional<Duration> time =
                run.ended().map(end -> Duration.between(Instant.parse(run.started()), Instant.parse(end)));
        Map<String, Object> view = new HashMap<>();
        view.put("subject", run.subject());
        view.put("dryRun", run.dryRun());
        view.put("outcome", run.outcome());
        view.put("id", run.id());
        view.put("started", TIME.format(Instant.parse(run.started())));
        view.put("time", time.map(Remarks::time).orElse(""));
        view.put("version", run.invocation().version());
        view.put("command", run.rollbackOf().isPresent() ? "" : run.invocation().commandLine());
        view.put("totals", totals());
        view.put(
                "warnings",
                section(Stream.concat(
                                run.barriers().stream().map(reason -> "It cannot be rolled back: " + reason),
                                timeline.warnings().stream())
                        .toList()));
        view.put("failures", section(details.failures()));
        view.put("changes", section(details.changes()));
        view.put("grid", new Grid(timeline, run.hosts()).view(details));
        view.put("timeline", section(Bars.of(timeline, time.orElse(Duration.ZERO))));
        view.put(
                "partial",
                timeline.rows().stream().allMatch(row -> row.spans().isEmpty())
                        && !timeline.rows().isEmpty());
        return view;
    }

    /** A section without entries is left out, heading and all. */
    private static List<Object> section(List<?> entries) {
        return entries.isEmpty() ? List.of() : List.of(Map.of("entries", entries));
    }

    private String totals() {
        long changed = run.hosts().values().stream()
                .filter(tally -> tally.changed() > 0)
                .count();
        long failed = run.hosts().values().stream().filter(Tally::hasFailed).count();
        return Remarks.count(timeline.hosts().size(), "host") + ", " + changed
                + (run.dryRun() ? " would change, " : " changed, ") + failed + " failed";
    }
}
