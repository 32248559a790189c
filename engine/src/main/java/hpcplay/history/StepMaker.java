package hpcplay.history;

import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Difference;
import hpcplay.host.FileChange;
import hpcplay.host.MakeLink;
import hpcplay.host.Reboot;
import hpcplay.host.Replay;
import hpcplay.host.SetAttributes;
import hpcplay.host.Snapshot;
import hpcplay.host.Wait;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.report.Diffs;
import hpcplay.run.Journal;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Values;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Turns changes into steps, and leaves their secrets out. Threads may share it. */
final class StepMaker {
    private final Blobs blobs;
    /** The name of each supplied file, by checksum, so that one secret has one name on every host. */
    private final Map<String, String> suppliedNames = new HashMap<>();

    StepMaker(Blobs blobs) {
        this.blobs = blobs;
    }

    RunStep step(int id, Journal.Intent intent, Place place, Optional<HostPath> kept) {
        Change change = intent.change();
        boolean open = intent.secret() != Journal.Secret.ALL;
        boolean known = !(change instanceof WriteFile write) || write.content().known();
        RunStep.Kind kind = kind(change);
        Optional<RunStep.Data> input = open || kind == RunStep.Kind.ARBITRARY ? input(intent) : Optional.empty();
        Optional<Replay> replay =
                open && change instanceof Command command ? Optional.of(command.replay()) : Optional.empty();
        Map<String, RunStep.Data> environment = new LinkedHashMap<>();
        intent.environment()
                .forEach((name, value) -> environment.put(
                        name,
                        data(Content.of(PythonText.str(Values.reveal(value))), Values.containsSecret(value), name)));
        return new RunStep(
                id,
                intent.turn(),
                intent.owner(),
                place.id(),
                kind,
                open && known ? Optional.of(blobs.put(script(change, input))) : Optional.empty(),
                !open && kind == RunStep.Kind.ARBITRARY
                        ? Optional.of(data(
                                Content.of(change.script().text()),
                                true,
                                intent.turn().title() + ".sh"))
                        : Optional.empty(),
                environment,
                input,
                open && change instanceof FileChange file
                        ? Optional.of(effect(file, intent.secret() != Journal.Secret.NOTHING, kept))
                        : Optional.empty(),
                replay.flatMap(Replay::done).map(blobs::put),
                replay.flatMap(Replay::inverse)
                        .map(inverse -> new RunStep.Inverse(blobs.put(inverse.script()), inverse.phrase())),
                replay.filter(Replay::refreshes).isPresent(),
                intent.differences().stream().map(this::shown).toList());
    }

    private static RunStep.Kind kind(Change change) {
        if (change instanceof Command command)
            return command.kind() == Command.Kind.ARBITRARY ? RunStep.Kind.ARBITRARY : RunStep.Kind.COMMAND;
        if (change instanceof Wait) return RunStep.Kind.WAIT;
        return change instanceof Reboot ? RunStep.Kind.REBOOT : RunStep.Kind.FILE;
    }

    private static Shell script(Change change, Optional<RunStep.Data> input) {
        if (!(change instanceof WriteFile write)) return change.script();
        boolean supplied = input.flatMap(RunStep.Data::supplied).isPresent();
        return supplied || write.content().secret() ? write.scriptForAnySize() : write.script();
    }

    private static RunStep.FileEffect effect(FileChange change, boolean secret, Optional<HostPath> kept) {
        // The old content of a file that gets a secret most likely had one too.
        Snapshot from = secret && change.from().is(FileStatus.Kind.FILE)
                ? change.from().withContent(Optional.empty())
                : change.from();
        Optional<String> stamp = change instanceof SetAttributes set
                        && from.is(FileStatus.Kind.FILE)
                        && set.modificationTime().isEmpty()
                ? Optional.of(RunStep.FileEffect.stampOf(set.before()))
                : Optional.empty();
        Optional<String> sharedWith =
                change instanceof MakeLink link && !link.symbolic() ? Optional.of(link.target()) : Optional.empty();
        return new RunStep.FileEffect(
                change.path().toString(),
                from,
                change.to(),
                change instanceof SetAttributes,
                secret,
                stamp,
                sharedWith,
                kept.map(HostPath::toString));
    }

    private Optional<RunStep.Data> input(Journal.Intent intent) {
        boolean secret = intent.secret() != Journal.Secret.NOTHING;
        if (intent.change() instanceof WriteFile write)
            return write.stdin()
                    .map(held -> data(write.content(), secret, write.path().name()));
        return intent.change()
                .stdin()
                .map(payload ->
                        data(Content.held(payload), secret, intent.turn().title() + ".stdin"));
    }

    private RunStep.Data data(Content content, boolean secret, String name) {
        if (!secret && content.size() <= Blobs.LARGEST)
            return new RunStep.Data(Optional.of(blobs.put(content)), Optional.empty());
        return new RunStep.Data(
                Optional.empty(), Optional.of(suppliedName(content.checksum().orElseThrow(), name)));
    }

    private synchronized String suppliedName(String checksum, String wanted) {
        String plain =
                wanted.replaceAll("[^\\w.]+", "-").replaceFirst("^[.-]+", "").replaceFirst("^.+(.{80})$", "$1");
        String name = plain.isEmpty() ? "input" : plain;
        if (suppliedNames.containsKey(checksum)) return suppliedNames.get(checksum);
        for (int number = 2; suppliedNames.containsValue(name); number++) name = plain + "." + number;
        suppliedNames.put(checksum, name);
        return name;
    }

    private RunStep.Shown shown(Difference difference) {
        if (difference instanceof Difference.Note note)
            return new RunStep.Shown(note.subject(), note.phrase(), Optional.empty());
        return new RunStep.Shown(
                difference.subject(), "", Optional.of(blobs.put(String.join("\n", Diffs.lines(difference)))));
    }
}
