package hpcplay.history;

import hpcplay.report.Verdict;
import hpcplay.run.Event;
import hpcplay.run.TaskReport;
import hpcplay.run.Turn;
import hpcplay.value.NodeSet;
import hpcplay.value.Origin;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Follows a run's events, to make its {@link Timeline}. Threads may share it. */
public final class Timekeeper implements Consumer<Event> {
    private record Place(String play, Origin origin, String title) {}

    private static final class Task {
        private final Place place;
        private final List<Turn> turns = new ArrayList<>();
        private final Map<String, Verdict> verdicts = new HashMap<>();
        private int batch;

        Task(Place place) {
            this.place = place;
        }
    }

    private final List<Task> tasks = new ArrayList<>();
    private final Map<Place, List<Task>> byPlace = new HashMap<>();
    private final Map<Integer, Task> byTurn = new HashMap<>();
    private final Map<Integer, Work> work = new HashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private String play = "";
    private int batch;

    /** What the hosts of one turn have taken together. */
    private record Work(Instant began, Instant ended, String slowest, Duration longest) {
        Work and(Work other) {
            Work slower = other.longest.compareTo(longest) > 0 ? other : this;
            return new Work(
                    began.isBefore(other.began) ? began : other.began,
                    ended.isAfter(other.ended) ? ended : other.ended,
                    slower.slowest,
                    slower.longest);
        }
    }

    @Override
    public synchronized void accept(Event event) {
        if (event instanceof Event.PlayStarted started) {
            play = started.name();
            batch++;
        } else if (event instanceof Event.TaskStarted started) {
            taskOf(started);
        } else if (event instanceof Event.Measured host) {
            Work own = new Work(host.began(), host.ended(), host.host(), Duration.between(host.began(), host.ended()));
            work.merge(host.turn().number(), own, Work::and);
        } else if (event instanceof Event.TaskEnded ended) {
            TaskReport report = ended.report();
            // 'meta' is not announced, but can fail.
            taskOf(new Event.TaskStarted(report.turn(), report.origin(), List.of(report.host()), true))
                    .verdicts
                    .put(report.host(), Verdict.of(report));
        } else if (event instanceof Event.Warning warning) {
            warnings.add(warning.message());
        }
    }

    /** A task keeps one row over all the batches of its play, and over the turns of hosts that do not wait. */
    private Task taskOf(Event.TaskStarted started) {
        Task known = byTurn.get(started.turn().number());
        if (known != null) return known;
        Place place = new Place(play, started.origin(), started.turn().title());
        List<Task> namesakes = byPlace.computeIfAbsent(place, key -> new ArrayList<>());
        Task task = namesakes.stream()
                .filter(earlier -> earlier.batch != batch || !started.inStep())
                .filter(earlier -> started.hosts().stream().noneMatch(earlier.verdicts::containsKey))
                .findFirst()
                .orElseGet(() -> new Task(place));
        if (task.turns.isEmpty()) {
            namesakes.add(task);
            tasks.add(task);
        }
        task.batch = batch;
        task.turns.add(started.turn());
        byTurn.put(started.turn().number(), task);
        return task;
    }

    synchronized Timeline timeline(Instant began) {
        Set<String> names = new HashSet<>();
        tasks.forEach(task -> names.addAll(task.verdicts.keySet()));
        List<String> hosts = NodeSet.sorted(names);
        List<Timeline.Row> rows =
                tasks.stream().map(task -> row(task, hosts, began)).toList();
        return new Timeline(Timeline.FORMAT, hosts, rows, List.copyOf(warnings));
    }

    private Timeline.Row row(Task task, List<String> hosts, Instant began) {
        List<Integer> turns = task.turns.stream().map(Turn::number).toList();
        List<Work> done = turns.stream()
                .filter(work::containsKey)
                .map(work::get)
                .sorted(Comparator.comparing(Work::began))
                .toList();
        Optional<Work> whole = done.stream().reduce(Work::and);
        return new Timeline.Row(
                task.place.play(),
                task.place.title(),
                task.turns.get(0).handler().isPresent(),
                task.place.origin().toString(),
                turns,
                Timeline.results(hosts, task.verdicts),
                spans(done, began),
                whole.map(Work::slowest).orElse(""),
                whole.map(all -> all.longest().toMillis()).orElse(0L));
    }

    /** Those that overlap become one. */
    private static List<Timeline.Span> spans(List<Work> inOrder, Instant began) {
        Deque<Timeline.Span> spans = new ArrayDeque<>();
        for (Work turn : inOrder) {
            long from = Duration.between(began, turn.began()).toMillis();
            long to = Duration.between(began, turn.ended()).toMillis();
            Timeline.Span next = new Timeline.Span(from, to);
            if (!spans.isEmpty() && spans.getLast().to() >= from) {
                Timeline.Span last = spans.removeLast();
                next = new Timeline.Span(last.from(), Math.max(last.to(), to));
            }
            spans.add(next);
        }
        return List.copyOf(spans);
    }
}
