package hpcplay.history.rollback;

import hpcplay.history.Acceptance;
import hpcplay.history.RunRecord;
import hpcplay.history.RunStep;
import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Snapshot;
import hpcplay.host.file.Content;
import hpcplay.transport.Payload;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The changes that undo or repeat a recorded step. Each throws {@link LeftAlone} if there are none. */
final class StepActions {
    private final RunRecord record;
    private final Map<List<String>, List<RunStep>> byPath = new HashMap<>();

    StepActions(RunRecord record) {
        this.record = record;
        for (RunStep step : record.steps()) {
            if (step.file().isPresent())
                byPath.computeIfAbsent(pathKey(step), key -> new ArrayList<>()).add(step);
        }
    }

    List<Change> undo(RunStep step, Host host) {
        if (step.file().isPresent())
            return new FileUndo(step.file().get(), earlier(step), isRewrittenLater(step), host).plan();
        if (step.inverse().isEmpty()) throw new LeftAlone(describe(step));
        if (step.done().isPresent() && !isDone(step, host)) return List.of();
        RunStep.Inverse inverse = step.inverse().get();
        Command command = Command.of(Command.Kind.BOUNDED, record.blobs().shell(inverse.script()))
                .described(step.subject(), inverse.phrase());
        return List.of(command);
    }

    List<Change> repeat(RunStep step, Host host) {
        if (step.script().isEmpty() || !step.supplied().isEmpty())
            throw new LeftAlone("'" + step.turn().title() + "' needs a secret, so run it by hand");
        if (step.kind() == RunStep.Kind.ARBITRARY && step.done().isPresent() && isDone(step, host)) return List.of();
        Acceptance acceptance = Acceptance.of(step, record);
        Shell script = record.blobs().shell(step.script().get());
        if (step.kind() == RunStep.Kind.ARBITRARY) script = acceptance.around(Shell.script("(\n{}\n)", script));
        // Standard input can be read only once.
        if (acceptance.retries() > 0 && step.input().isEmpty()) {
            script = Shell.script(
                    "left={}\nuntil {}; do\n  [ $((left -= 1)) -ge 0 ] || exit 1\n  sleep {}\ndone",
                    acceptance.retries(),
                    script,
                    acceptance.delaySeconds());
        }
        Command command = Command.of(Command.Kind.BOUNDED, script).refreshing();
        for (RunStep.Shown shown : step.differences()) command = command.described(shown.subject(), shown.phrase());
        Optional<Payload> input = step.input()
                .flatMap(data -> Content.of(record.blobs().bytes(data.checksum().orElseThrow()))
                        .payload());
        return List.of(input.map(command::fed).orElse(command));
    }

    Map<String, Value> environment(RunStep step) {
        Map<String, Value> environment = new LinkedHashMap<>();
        step.environment()
                .forEach((name, data) -> data.checksum()
                        .ifPresent(sum ->
                                environment.put(name, Value.of(record.blobs().text(sum)))));
        return environment;
    }

    /** Whether the step's path lies in a directory that the run later removed. A dry run cannot look into that. */
    boolean liesInRemovedDirectory(RunStep step) {
        return step.file().isPresent()
                && record.steps().stream()
                        .filter(other -> other.id() > step.id()
                                && record.place(other)
                                        .host()
                                        .equals(record.place(step).host()))
                        .anyMatch(other -> other.file()
                                        .filter(effect -> !effect.to().exists())
                                        .isPresent()
                                && step.subject().startsWith(other.subject() + "/"));
    }

    private boolean isDone(RunStep step, Host host) {
        return host.observe(new Holds(record.blobs().shell(step.done().orElseThrow())));
    }

    private boolean isRewrittenLater(RunStep step) {
        return byPath.getOrDefault(pathKey(step), List.of()).stream().anyMatch(other -> other.id() > step.id());
    }

    private List<Snapshot> earlier(RunStep step) {
        return byPath.getOrDefault(pathKey(step), List.of()).stream()
                .filter(other -> other.id() < step.id())
                .map(other -> other.file().orElseThrow().from())
                .toList();
    }

    private List<String> pathKey(RunStep step) {
        return List.of(record.place(step).host(), step.subject());
    }

    private static String describe(RunStep step) {
        List<String> parts = step.differences().stream()
                .map(shown -> shown.subject() + ": " + shown.phrase())
                .toList();
        String more = parts.size() > 1 ? ", and " + (parts.size() - 1) + " more" : "";
        return "'" + step.turn().title() + "' cannot be undone"
                + (parts.isEmpty()
                        ? ""
                        : " (" + parts.get(0).lines().findFirst().orElse("") + more + ")");
    }
}
