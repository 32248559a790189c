package hpcplay.report;

import hpcplay.host.Difference;
import hpcplay.run.Event;
import hpcplay.run.Execution;
import hpcplay.run.TaskReport;
import hpcplay.run.Turn;
import hpcplay.source.Json;
import hpcplay.value.NodeSet;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Prints a run for programs: one JSON object a line, as docs/output.md describes. Secrets are masked. */
public final class JsonEvents implements Display {
    /** It rises only if a field goes, or changes its meaning. */
    private static final int VERSION = 1;

    private static final Json.Format ONE_LINE = new Json.Format(null, false, true, false, false);

    private record Work(int task, String host) {}

    private final PrintStream out;
    private final Map<Work, Duration> times = new ConcurrentHashMap<>();
    private final Set<String> warnings = ConcurrentHashMap.newKeySet();

    public JsonEvents(PrintStream out) {
        this.out = out;
    }

    @Override
    public void accept(Event event) {
        if (event instanceof Event.PlayStarted play) {
            print("play_started", new Fields().with("name", play.name()));
        } else if (event instanceof Event.NoHostsMatched) {
            print("no_hosts_matched", new Fields());
        } else if (event instanceof Event.TaskStarted task) {
            print("task_started", task(task.turn(), task.origin()).with("hosts", task.hosts()));
        } else if (event instanceof Event.Measured work) {
            times.put(new Work(work.turn().number(), work.host()), Duration.between(work.began(), work.ended()));
        } else if (event instanceof Event.TaskEnded ended) {
            print("task_ended", report(ended.report()));
        } else if (event instanceof Event.Retrying retry) {
            print("retrying", new Fields().with("host", retry.host()).with("attempts_left", retry.attemptsLeft()));
        } else if (event instanceof Event.Waiting waiting) {
            print(
                    "waiting",
                    new Fields()
                            .with("title", waiting.task())
                            .with("hosts", NodeSet.sorted(waiting.hosts()))
                            .with("seconds", seconds(waiting.time())));
        } else if (event instanceof Event.Included included) {
            print("included", new Fields().with("name", included.what()).with("hosts", included.hosts()));
        } else if (event instanceof Event.Notice notice) {
            print("notice", new Fields().with("message", notice.text()));
        } else if (event instanceof Event.Warning warning) {
            if (warnings.add(warning.message())) print("warning", new Fields().with("message", warning.message()));
        } else if (event instanceof Event.Interrupted) {
            print("interrupted", new Fields());
        } else if (event instanceof Event.RunEnded ended) {
            Fields hosts = new Fields();
            ended.tallies().forEach((host, tally) -> hosts.with(host, tally.byName()));
            print("recap", new Fields().with("hosts", hosts.value()));
        }
    }

    @Override
    public void error(Optional<Origin> origin, String message) {
        print("error", place(new Fields().with("message", message), origin));
    }

    @Override
    public void end(Ending ending) {
        print(
                "exit",
                new Fields()
                        .with("status", ending.status())
                        .with("run", ending.run().orElse(null)));
    }

    private static Fields task(Turn turn, Origin origin) {
        Fields task = new Fields()
                .with("task", turn.number())
                .with("title", turn.title())
                .with("handler", turn.handler().isPresent());
        return place(task, Optional.of(origin));
    }

    private static Fields place(Fields fields, Optional<Origin> origin) {
        return fields.with("file", origin.map(Origin::file).orElse(null))
                .with("line", origin.map(Origin::line).filter(line -> line > 0).orElse(null));
    }

    private Fields report(TaskReport report) {
        Duration time = times.remove(new Work(report.turn().number(), report.host()));
        Fields fields = task(report.turn(), report.origin())
                .with("host", report.host())
                .with("seconds", time == null ? 0.0 : seconds(time));
        List<Value> items = report.items().stream()
                .map(item -> execution(new Fields().with("label", item.label()), report, item)
                        .value())
                .toList();
        return execution(fields, report, report.summary())
                .with("status", Verdict.of(report).word())
                .with("items", items);
    }

    private static Fields execution(Fields fields, TaskReport report, Execution execution) {
        Map<String, Value> result = execution.result().value().fields();
        boolean wholeLoop = !report.items().isEmpty() && execution.equals(report.summary());
        // A loop's results and diffs are those of its items.
        if (wholeLoop) result.remove("results");
        List<Value> diffs = (wholeLoop ? List.<Difference>of() : Diffs.shown(report, execution))
                .stream()
                        .map(diff -> new Fields()
                                .with("subject", diff.subject())
                                .with("text", String.join("\n", Diffs.lines(diff)))
                                .value())
                        .toList();
        return fields.with("status", execution.status().name().toLowerCase(Locale.ROOT))
                .with(
                        "delegate",
                        execution
                                .delegate()
                                .filter(host -> !host.equals(report.host()))
                                .orElse(null))
                .with("result", result)
                .with("diffs", diffs)
                .with("printed", wholeLoop ? List.of() : execution.printed());
    }

    private static double seconds(Duration time) {
        return time.toMillis() / 1000.0;
    }

    private synchronized void print(String event, Fields fields) {
        Fields line = new Fields()
                .with("version", VERSION)
                .with("event", event)
                .with("time", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
        fields.values.forEach(line::with);
        out.println(Json.write(finite(line.value()), ONE_LINE));
    }

    /** JSON has no word for infinity, or for what is not a number. */
    private static Value finite(Value value) {
        if (value instanceof Value.Real real && !Double.isFinite(real.value())) return Value.of(PythonText.str(real));
        return Values.mapChildren(value, JsonEvents::finite);
    }

    private static final class Fields {
        private final Map<String, Value> values = new LinkedHashMap<>();

        Fields with(String name, @Nullable Object data) {
            values.put(name, Values.from(data));
            return this;
        }

        Value value() {
            return Value.Dict.of(values);
        }
    }
}
