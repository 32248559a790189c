package hpcplay.history.rollback;

import hpcplay.history.HistoryException;
import hpcplay.history.Place;
import hpcplay.history.RunRecord;
import hpcplay.history.RunStep;
import hpcplay.history.Summary;
import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Difference;
import hpcplay.host.HostFailure;
import hpcplay.host.Identity;
import hpcplay.host.LiveMachine;
import hpcplay.host.Machine;
import hpcplay.host.Prediction;
import hpcplay.host.WriteFile;
import hpcplay.module.api.Result;
import hpcplay.run.Event;
import hpcplay.run.Execution;
import hpcplay.run.Journal;
import hpcplay.run.Recap;
import hpcplay.run.Stopwatch;
import hpcplay.run.Tally;
import hpcplay.run.TaskReport;
import hpcplay.run.Turn;
import hpcplay.transport.Connections;
import hpcplay.transport.TransportException;
import hpcplay.value.NodeSet;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Undoes a recorded run, latest task first, from the record and what the hosts have kept. It reads no playbook. */
public final class Rollback {
    /** What the record does not hold. */
    public record Passwords(Optional<String> ssh, Optional<String> sudo) {}

    private static final int FORKS = 100;

    private final RunRecord record;
    private final Connections connections;
    private final Passwords passwords;
    private final boolean dryRun;
    private final Journal journal;
    private final Consumer<Event> events;
    private final StepActions actions;
    private final Map<String, Prediction> predictions = new ConcurrentHashMap<>();
    private final List<RunStep> acted = Collections.synchronizedList(new ArrayList<>());
    private final List<RunStep> foundRestored = Collections.synchronizedList(new ArrayList<>());
    private final Map<String, Set<String>> leftAlone = new LinkedHashMap<>();
    private final Map<String, Tally> tallies = new TreeMap<>();
    private final Set<String> lost = new TreeSet<>();
    private int turns;

    public Rollback(
            RunRecord record,
            Connections connections,
            Passwords passwords,
            boolean dryRun,
            Journal journal,
            Consumer<Event> events) {
        this.record = record;
        this.connections = connections;
        this.passwords = passwords;
        this.dryRun = dryRun;
        this.journal = journal;
        this.events = events;
        this.actions = new StepActions(record);
    }

    /** Refuses a run that has a barrier, or that lies behind a later run's barrier on the same hosts. */
    public static void requireAllowed(RunRecord record, List<Summary> runs) {
        Summary run = record.summary();
        Set<String> hosts = new HashSet<>(run.hosts().keySet());
        record.steps().forEach(step -> hosts.add(record.place(step).host()));
        for (Summary other : runs) {
            boolean inTheWay = other.id().compareTo(run.id()) >= 0
                    && !Collections.disjoint(other.hosts().keySet(), hosts);
            if (other.barriers().isEmpty() || !inTheWay) continue;
            String whose = other.id().equals(run.id()) ? "it has" : "the later run " + other.id() + " has";
            throw new HistoryException("run " + run.id() + " is not rolled back, because " + whose
                    + " a step that must not be crossed: " + String.join(" ", other.barriers()));
        }
    }

    /** Whether the latest rollback of this run did not end well, so that it may owe the handlers of what it restored. */
    public static boolean isUnfinished(RunRecord record, List<Summary> runs) {
        return runs.stream()
                .filter(run ->
                        run.rollbackOf().equals(Optional.of(record.summary().id())))
                .reduce((earlier, later) -> later)
                .filter(run -> !run.status().equals(Optional.of(0)))
                .isPresent();
    }

    /** When it resumes an unfinished rollback, what is already restored gets its handlers too. */
    public Recap run(boolean resuming) {
        ExecutorService threads = Executors.newFixedThreadPool(FORKS);
        try {
            Course course = new Course(record);
            events.accept(new Event.PlayStarted("Roll back " + record.summary().id()));
            byTask(course.toUndo()).forEach(steps -> task(steps, false, threads));
            List<RunStep> undone = Stream.concat(acted.stream(), resuming ? foundRestored.stream() : Stream.empty())
                    .toList();
            byTask(course.toRepeat(undone)).forEach(steps -> task(steps, true, threads));
            course.neverRan(undone)
                    .forEach(pair ->
                            leave(pair.get(0), "the handler " + pair.get(1) + " did not run then, and is not run now"));
            leftAlone.forEach((reason, hosts) ->
                    events.accept(new Event.Warning("not rolled back on " + NodeSet.fold(hosts) + ": " + reason)));
            return new Recap(tallies, List.copyOf(lost));
        } finally {
            threads.shutdownNow();
            events.accept(new Event.RunEnded(tallies));
        }
    }

    private static Collection<List<RunStep>> byTask(List<RunStep> steps) {
        return steps.stream()
                .collect(Collectors.groupingBy(RunStep::turn, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private void task(List<RunStep> steps, boolean repeat, ExecutorService threads) {
        Turn original = steps.get(0).turn();
        Turn turn = repeat
                ? new Turn(++turns, original.title(), original.handler())
                : new Turn(++turns, "Undo " + original.title(), Optional.empty());
        Map<String, List<RunStep>> byHost = steps.stream()
                .collect(Collectors.groupingBy(step -> record.place(step).host(), TreeMap::new, Collectors.toList()));
        byHost.keySet().removeAll(lost);
        if (byHost.isEmpty()) return;
        Origin origin = Origin.of("run " + record.summary().id());
        Stopwatch stopwatch = new Stopwatch(events, turn, origin);
        events.accept(new Event.TaskStarted(turn, origin, List.copyOf(byHost.keySet()), true));
        Map<String, CompletableFuture<Execution>> running = new LinkedHashMap<>();
        byHost.forEach((host, own) -> running.put(
                host,
                CompletableFuture.supplyAsync(() -> stopwatch.time(host, () -> onHost(turn, own, repeat)), threads)));
        running.forEach((host, future) -> {
            TaskReport report = TaskReport.of(turn, host, origin, future.join(), true);
            journal.ended(report);
            events.accept(new Event.TaskEnded(report));
            tallies.merge(host, Tally.of(report, false), Tally::plus);
            if (!report.summary().succeeded()) lost.add(host);
        });
    }

    private Execution onHost(Turn turn, List<RunStep> steps, boolean repeat) {
        List<Difference> differences = new ArrayList<>();
        boolean changed = false;
        boolean skipped = false;
        try {
            for (RunStep step : steps) {
                try {
                    changed |= act(turn, step, repeat, differences);
                } catch (LeftAlone e) {
                    leave(record.place(step).host(), String.valueOf(e.getMessage()));
                    skipped = true;
                }
            }
            return Execution.of(Result.ok().changed(changed).with("skipped", skipped && !changed), differences);
        } catch (HostFailure | UncheckedIOException | HistoryException e) {
            return Execution.of(Result.failure(String.valueOf(e.getMessage())), differences);
        } catch (TransportException e) {
            return Execution.of(Execution.resultOf(e), differences);
        }
    }

    private boolean act(Turn turn, RunStep step, boolean repeat, List<Difference> differences) {
        if (dryRun && actions.liesInRemovedDirectory(step)) {
            differences.add(new Difference.Note(step.subject(), "taken back once its directory is restored"));
            acted.add(step);
            return true;
        }
        Place place = record.place(step);
        Journal.Site site = place.site(passwords.ssh(), passwords.sudo());
        Machine live = new LiveMachine(connections.to(site.host(), site.target()), site.account(), Optional.empty());
        Machine machine = dryRun
                ? predictions
                        .computeIfAbsent(site.host(), host -> new Prediction())
                        .over(live)
                : live;
        List<Change> changes = repeat ? actions.repeat(step, machine) : actions.undo(step, machine);
        if (changes.isEmpty()) {
            foundRestored.add(step);
            return false;
        }
        String hostname = live.observe(new Identity()).hostname();
        if (!hostname.equals(place.identity().hostname()) && !wasRenamed(place.host(), hostname)) {
            throw new HostFailure("the run changed " + place.identity().hostname() + ", but this is " + hostname);
        }
        Map<String, Value> environment = actions.environment(step);
        for (Change change : changes) {
            List<Difference> shown = change.differences(machine);
            differences.addAll(shown);
            boolean secret =
                    change instanceof WriteFile write && write.content().secret();
            journal.apply(
                    new Journal.Intent(
                            turn,
                            site.host(),
                            site,
                            change,
                            shown,
                            environment,
                            secret ? Journal.Secret.INPUT : Journal.Secret.NOTHING),
                    machine,
                    made -> machine.apply(made instanceof Command command ? command.within(environment) : made));
        }
        acted.add(step);
        return true;
    }

    /** Whether the run itself gave the host this name, or took it away. */
    private boolean wasRenamed(String host, String hostname) {
        return record.steps().stream()
                .filter(step -> record.place(step).host().equals(host))
                .filter(step -> step.subject().equals(Identity.RENAMING))
                .anyMatch(step -> step.differences().get(0).phrase().endsWith(" " + hostname)
                        || record.place(step).identity().hostname().equals(hostname));
    }

    private synchronized void leave(String host, String reason) {
        leftAlone.computeIfAbsent(reason, key -> new TreeSet<>()).add(host);
    }
}
