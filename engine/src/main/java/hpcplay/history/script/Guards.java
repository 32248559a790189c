package hpcplay.history.script;

import hpcplay.history.RunRecord;
import hpcplay.history.RunStep;
import hpcplay.host.Snapshot;
import hpcplay.host.file.FileStatus;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Decides, for each step of a stored script, when it is still to be done and how that is noted. */
final class Guards {
    /** True unless the script got past this step before and has changed nothing since. */
    private static final Shell PENDING = Shell.of("pending");

    private static final Shell MADE = Shell.of("made");

    /** The step runs if the test succeeds, and the note follows it. */
    record Guard(Shell test, Optional<Shell> note) {
        /** What precedes a step that may have work on a later run, so that a kill cannot lose the restarts it is owed. */
        Optional<Shell> opening() {
            return note.filter(MADE::equals)
                    .filter(made -> !test.equals(PENDING))
                    .map(made -> Shell.of("starting"));
        }
    }

    private final RunRecord record;
    private final List<RunStep> steps;
    private final Map<String, List<RunStep>> bySubject;
    private final List<RunStep> removals;

    Guards(RunRecord record, List<RunStep> steps) {
        this.record = record;
        this.steps = steps;
        this.bySubject = steps.stream().collect(Collectors.groupingBy(RunStep::subject));
        this.removals = steps.stream()
                .filter(step ->
                        step.file().filter(effect -> !effect.to().exists()).isPresent())
                .toList();
    }

    /** Empty for a step that always runs. */
    Optional<Guard> of(RunStep step) {
        if (step.kind() == RunStep.Kind.REBOOT)
            return Optional.of(new Guard(Shell.of("reboot_is_due"), Optional.of(Shell.of("await_reboot"))));
        if (step.file().isPresent()) return Optional.of(file(step, step.file().get()));
        Optional<Shell> undone = new StepText(record, step).doneTest().map(test -> Shell.script("! { {}; }", test));
        if (isRepeatedEveryTime(step)) return undone.map(test -> new Guard(test, Optional.empty()));
        // A unit that is stopped and later started must not be stopped again by a second run.
        boolean revised = later(step).stream().anyMatch(other -> reverses(other, step));
        return Optional.of(new Guard(
                undone.map(test -> revised ? and(PENDING, test) : test).orElse(PENDING), Optional.of(MADE)));
    }

    /** The steps whose files a command may alter after the script has written them. */
    List<RunStep> writesBeforeCommands() {
        int lastCommand = steps.stream()
                .filter(step -> step.file().isEmpty())
                .mapToInt(RunStep::id)
                .max()
                .orElse(0);
        return steps.stream()
                .filter(step -> step.id() < lastCommand)
                .filter(step -> step.file()
                        .filter(effect ->
                                !effect.attributesOnly() && !effect.to().is(FileStatus.Kind.DIRECTORY))
                        .isPresent())
                .toList();
    }

    private static boolean isRepeatedEveryTime(RunStep step) {
        return step.kind() == RunStep.Kind.ARBITRARY && step.turn().handler().isEmpty();
    }

    private static boolean reverses(RunStep later, RunStep step) {
        return step.inverse().isPresent()
                ? step.inverse().map(RunStep.Inverse::script).equals(later.script())
                : later.done().isPresent();
    }

    private Guard file(RunStep step, RunStep.FileEffect effect) {
        Shell test = test(step, effect);
        if (test.equals(PENDING)) return new Guard(test, Optional.of(MADE));
        // A temporary file is made again for the command that uses it, and that is no reason to restart anything.
        if (servesACommand(effect.path())) return new Guard(test, Optional.of(Shell.script("! pending || made")));
        boolean superseded = effect.attributesOnly() ? !later(step).isEmpty() : isCircular(step);
        return new Guard(
                superseded || removalOfParent(step).isPresent() ? and(PENDING, test) : test, Optional.of(MADE));
    }

    private Shell test(RunStep step, RunStep.FileEffect effect) {
        if (effect.attributesOnly()) {
            if (effect.from().equals(effect.to())) return PENDING;
            Snapshot.Ownership wanted = effect.to().ownership().orElseThrow();
            return Shell.of(
                    "differs", effect.path(), effect.to().kind(), wanted.owner(), wanted.group(), wanted.mode());
        }
        Shell from = word(effect.from());
        return from.equals(result(step))
                ? PENDING
                : Shell.of("is_due", effect.path()).arg(result(step)).arg(from).args(laterResults(step));
    }

    /** Whether the path comes back to a state that this step cannot tell from its start. */
    private boolean isCircular(RunStep step) {
        Snapshot from = step.file().orElseThrow().from();
        List<Shell> afterwards = laterResults(step);
        return afterwards.contains(word(from))
                || (!afterwards.isEmpty()
                        && from.is(FileStatus.Kind.FILE)
                        && from.content().isEmpty());
    }

    /** Whether the path ends as it began, and a command that always runs lies between. */
    private boolean servesACommand(String path) {
        List<RunStep> own = bySubject.getOrDefault(path, List.of());
        RunStep first = own.get(0);
        RunStep last = own.get(own.size() - 1);
        if (first.file().isEmpty() || last.file().isEmpty()) return false;
        boolean returns = word(first.file().get().from()).equals(result(last));
        int end = removalOfParent(last).map(RunStep::id).orElse(returns ? last.id() : 0);
        return steps.stream()
                .anyMatch(step -> step.id() > first.id()
                        && step.id() < end
                        && isRepeatedEveryTime(step)
                        && step.done().isEmpty());
    }

    private Optional<RunStep> removalOfParent(RunStep step) {
        return removals.stream()
                .filter(removal -> removal.id() > step.id() && step.subject().startsWith(removal.subject() + "/"))
                .findFirst();
    }

    private List<RunStep> later(RunStep step) {
        return bySubject.getOrDefault(step.subject(), List.of()).stream()
                .filter(other -> other.id() > step.id())
                .toList();
    }

    private List<Shell> laterResults(RunStep step) {
        return later(step).stream()
                .filter(other ->
                        other.file().filter(effect -> !effect.attributesOnly()).isPresent())
                .map(Guards::result)
                .distinct()
                .toList();
    }

    private static Shell result(RunStep step) {
        return step.input()
                .flatMap(RunStep.Data::supplied)
                .map(name -> Shell.script("\"$(supplied_as {})\"", name))
                .orElseGet(() -> word(step.file().orElseThrow().to()));
    }

    private static Shell word(Snapshot snapshot) {
        return Shell.script(
                "{}",
                snapshot.kind()
                        + snapshot.content().map(content -> " " + content).orElse(""));
    }

    private static Shell and(Shell first, Shell second) {
        return Shell.script("{} && {}", first, second);
    }
}
