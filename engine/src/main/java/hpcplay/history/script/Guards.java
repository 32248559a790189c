package hpcplay.history.script;

import hpcplay.history.RunRecord;
import hpcplay.history.RunStep;
import hpcplay.host.Snapshot;
import hpcplay.host.file.FileStatus;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/** The test that decides, in a stored script, whether a step is still to be done. */
record Guards(RunRecord record, List<RunStep> steps) {
    /** True unless the script got past this step before and has changed nothing since. */
    private static final Shell PENDING = Shell.of("pending");

    /** Empty for a step that always runs. */
    Optional<Shell> of(RunStep step) {
        List<RunStep> later = steps.subList(steps.indexOf(step) + 1, steps.size());
        if (step.file().isPresent()) return Optional.of(file(step, step.file().get(), later));
        Optional<Shell> undone =
                step.done().map(test -> Shell.script("! { {}; }", record.blobs().shell(test)));
        if (step.kind() == RunStep.Kind.ARBITRARY && step.turn().handler().isEmpty()) return undone;
        // A unit that is stopped and later started must not be stopped again by a second run.
        boolean revised = steps.stream().anyMatch(other -> other.id() != step.id() && reverses(other, step));
        return Optional.of(
                undone.map(test -> revised ? and(PENDING, test) : test).orElse(PENDING));
    }

    private static boolean reverses(RunStep one, RunStep other) {
        boolean sameUnit = other.inverse().map(RunStep.Inverse::script).equals(one.script());
        boolean sameAccount = other.kind() == RunStep.Kind.COMMAND
                && other.inverse().isEmpty()
                && one.done().isPresent()
                && one.subject().equals(other.subject());
        return one.id() > other.id() && (sameUnit || sameAccount);
    }

    private Shell file(RunStep step, RunStep.FileEffect effect, List<RunStep> later) {
        List<RunStep> samePath = later.stream()
                .filter(other -> other.file()
                        .filter(next -> next.path().equals(effect.path()))
                        .isPresent())
                .toList();
        boolean parentGoes = later.stream()
                .flatMap(other -> other.file().stream())
                .anyMatch(next -> !next.to().exists() && effect.path().startsWith(next.path() + "/"));
        if (effect.attributesOnly()) {
            if (effect.from().equals(effect.to())) return PENDING;
            Snapshot.Ownership wanted = effect.to().ownership().orElseThrow();
            Shell differs = Shell.of(
                    "differs", effect.path(), effect.to().kind(), wanted.owner(), wanted.group(), wanted.mode());
            return parentGoes || !samePath.isEmpty() ? and(PENDING, differs) : differs;
        }
        Shell from = word(effect.from());
        Shell to = result(step);
        if (from.equals(to)) return PENDING;
        List<Shell> afterwards = samePath.stream()
                .filter(other -> !other.file().orElseThrow().attributesOnly())
                .map(Guards::result)
                .distinct()
                .toList();
        Shell due = Shell.of("is_due", effect.path()).arg(to).arg(from).args(afterwards);
        // Where the run ends as it began, the file cannot tell whether the steps between were made.
        boolean circular = afterwards.contains(from)
                || (!afterwards.isEmpty()
                        && effect.from().is(FileStatus.Kind.FILE)
                        && effect.from().content().isEmpty());
        return parentGoes || circular ? and(PENDING, due) : due;
    }

    private static Shell result(RunStep step) {
        return step.input()
                .flatMap(RunStep.Data::supplied)
                .map(name -> Shell.script("\"$(found_at \"$supplied\"/{} follow)\"", name))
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
