package hpcplay.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import hpcplay.host.Change;
import hpcplay.host.FileBatch;
import hpcplay.host.FileChange;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Identity;
import hpcplay.host.Kept;
import hpcplay.host.Machine;
import hpcplay.host.Outcome;
import hpcplay.host.file.Content;
import hpcplay.module.api.Directive;
import hpcplay.run.Execution;
import hpcplay.run.Journal;
import hpcplay.run.Recap;
import hpcplay.run.Tally;
import hpcplay.run.TaskReport;
import hpcplay.source.Inputs;
import hpcplay.source.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Writes one run's record as the run goes, so that whatever ends it leaves a record that can be read. */
public final class Recorder implements Journal {
    private final Instant started = Instant.now();
    private final String id;
    private final Path folder;
    private final Invocation invocation;
    private final Inputs inputs;
    private final Timekeeper times;
    private final boolean dryRun;
    private final Optional<String> rollbackOf;
    private final Blobs blobs;
    private final StepMaker steps;
    private final HostStore store;
    private final Path journal;
    private final AtomicInteger ids = new AtomicInteger();
    private final Map<Site, Place> places = new ConcurrentHashMap<>();
    private final Set<String> ownersWithSteps = ConcurrentHashMap.newKeySet();
    private final Set<String> barriers = new LinkedHashSet<>();
    private final Map<String, Tally> tallies = new TreeMap<>();
    private boolean closed;

    Recorder(
            Path folder,
            Invocation invocation,
            Inputs inputs,
            Timekeeper times,
            boolean dryRun,
            Optional<String> rollbackOf) {
        this.times = times;
        this.folder = folder;
        this.id = String.valueOf(folder.getFileName());
        this.store = new HostStore(id);
        this.invocation = invocation;
        this.inputs = inputs;
        this.dryRun = dryRun;
        this.rollbackOf = rollbackOf;
        this.blobs = new Blobs(folder);
        this.steps = new StepMaker(blobs);
        this.journal = folder.resolve(RunRecord.JOURNAL);
        PrivateFiles.write(journal, new byte[0]);
        writeUnfinished();
    }

    public String id() {
        return id;
    }

    /** Whether a task has forbidden a rollback. */
    public synchronized boolean hasBarrier() {
        return !barriers.isEmpty();
    }

    public RunRecord read() {
        return RunRecord.read(folder);
    }

    @Override
    public Outcome apply(Intent intent, Host host, Function<Change, Outcome> machine) {
        Place place = place(intent.site(), host);
        int step = ids.incrementAndGet();
        Optional<Kept> kept = !dryRun && intent.secret() != Secret.ALL && intent.change() instanceof FileChange file
                ? store.keeping(file, step, place)
                : Optional.empty();
        append(steps.step(step, intent, place, kept.map(Kept::item)));
        ownersWithSteps.add(intent.owner());
        try {
            return noted(
                    List.of(step),
                    machine.apply(kept.<Change>map(change -> change).orElse(intent.change())));
        } catch (HostFailure e) {
            noteFailure(List.of(step));
            throw e;
        }
    }

    @Override
    public Outcome applyTogether(List<Intent> intents, Machine machine) {
        Place place = place(intents.get(0).site(), machine);
        List<RunStep> begun = intents.stream()
                .map(intent -> steps.step(ids.incrementAndGet(), intent, place, Optional.empty()))
                .toList();
        List<Integer> numbers = begun.stream().map(RunStep::id).toList();
        List<FileChange> changes =
                intents.stream().map(intent -> (FileChange) intent.change()).toList();
        appendAll(begun);
        ownersWithSteps.add(intents.get(0).owner());
        try {
            return noted(numbers, machine.apply(new FileBatch(changes)));
        } catch (HostFailure toBeToldByOneChange) {
            return oneByOne(numbers, changes, machine);
        }
    }

    private Outcome oneByOne(List<Integer> numbers, List<FileChange> changes, Machine machine) {
        for (int i = 0; ; i++) {
            try {
                Outcome outcome = noted(numbers.subList(i, i + 1), machine.apply(changes.get(i)));
                if (i == changes.size() - 1) return outcome;
            } catch (HostFailure e) {
                noteFailure(numbers.subList(i, numbers.size()));
                throw e;
            }
        }
    }

    private Outcome noted(List<Integer> numbers, Outcome outcome) {
        Optional<Integer> status = outcome instanceof Outcome.Applied applied
                ? Optional.of(applied.reply().status())
                : Optional.empty();
        appendAll(numbers.stream()
                .map(step -> new Line.Applied(step, false, status))
                .toList());
        return outcome;
    }

    private void noteFailure(List<Integer> numbers) {
        appendAll(numbers.stream()
                .map(step -> new Line.Applied(step, true, Optional.empty()))
                .toList());
    }

    @Override
    public synchronized void ended(TaskReport report) {
        TaskEnd end = TaskEnd.of(report);
        if (ownersWithSteps.remove(report.host()) || end.isNews()) append(end);
        tallies.merge(report.host(), Tally.of(report, false), Tally::plus);
        for (Execution execution : report.executions()) {
            for (Directive directive : execution.result().directives()) {
                if (directive instanceof Directive.Barrier barrier && barriers.add(barrier.reason())) writeUnfinished();
            }
        }
    }

    /** Ends the record of a run that came to its end. */
    public void close(Recap recap, int status) {
        close(Optional.of(status), recap);
    }

    /** Ends the record of a run that was cut short, by a mistake with this status or else by a signal. */
    public synchronized void abandon(Optional<Integer> status) {
        close(status, new Recap(tallies, List.copyOf(tallies.keySet())));
    }

    private synchronized void close(Optional<Integer> status, Recap recap) {
        if (closed) return;
        closed = true;
        writeJson(RunRecord.TIMELINE, times.timeline(started));
        List<Summary.Input> read = inputs.files().stream().map(this::input).toList();
        write(Optional.of(Instant.now().toString()), status, invocation.withholding(inputs::setsSecret), read, recap);
    }

    /** Until the run ends, nobody knows which variables and files hold secrets. */
    private void writeUnfinished() {
        write(
                Optional.empty(),
                Optional.empty(),
                invocation.withholding(text -> true),
                inputs.files().stream().map(Recorder::unexamined).toList(),
                new Recap(tallies, List.of()));
    }

    private void write(
            Optional<String> ended, Optional<Integer> status, Invocation call, List<Summary.Input> read, Recap recap) {
        Summary summary = new Summary(
                Summary.FORMAT,
                id,
                started.toString(),
                ended,
                status,
                dryRun,
                rollbackOf,
                call,
                read,
                recap.tallies(),
                recap.lost(),
                List.copyOf(barriers));
        writeJson(RunRecord.SUMMARY, summary);
    }

    private void writeJson(String name, Record data) {
        PrivateFiles.write(folder.resolve(name), (Json.write(RecordJson.write(data)) + "\n").getBytes(UTF_8));
    }

    private static Summary.Input unexamined(Path file) {
        return Summary.Input.of(file, Optional.empty(), false);
    }

    private Summary.Input input(Path file) {
        if (!Files.isReadable(file)) return unexamined(file);
        Content content = Content.of(file);
        boolean small = content.size() <= Blobs.LARGEST;
        if (inputs.holdsSecret(file, small ? content.text() : "")) return unexamined(file);
        return Summary.Input.of(file, small ? Optional.of(blobs.put(content)) : content.checksum(), small);
    }

    @Override
    public boolean needsIdentity(Site site) {
        return !places.containsKey(site);
    }

    private Place place(Site site, Host host) {
        Place known = places.get(site);
        if (known != null) return known;
        Identity.Answer identity = host.observe(new Identity());
        return places.computeIfAbsent(site, key -> {
            Place place = Place.of(ids.incrementAndGet(), site, identity);
            append(place);
            return place;
        });
    }

    private void append(Object part) {
        appendAll(List.of(part));
    }

    /** Once the record is closed this fails, which keeps an interrupted run from making a change that is not in it. */
    private void appendAll(List<?> parts) {
        byte[] lines = parts.stream()
                .map(part -> Json.write(RecordJson.write(Line.of(part))) + "\n")
                .collect(joining())
                .getBytes(UTF_8);
        try {
            synchronized (this) {
                if (closed) throw new IOException("the run has ended");
                // Opened for each line, because the run may copy this folder to a share and mount that over it.
                Files.write(journal, lines, StandardOpenOption.APPEND);
            }
        } catch (IOException e) {
            throw PrivateFiles.failure(journal, e);
        }
    }
}
