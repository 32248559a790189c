package hpcplay.history.rollback;

import hpcplay.history.RunRecord;
import hpcplay.history.RunStep;
import hpcplay.history.TaskEnd;
import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Snapshot;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus;
import hpcplay.run.TaskReport;
import hpcplay.transport.Payload;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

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
        if (step.file().isPresent()) return new FileUndo(step.file().get(), earlier(step), isSecret(step), host).plan();
        if (step.inverse().isEmpty()) throw new LeftAlone(describe(step));
        if (step.done().isPresent()
                && !host.observe(new Holds(record.blobs().shell(step.done().get())))) return List.of();
        RunStep.Inverse inverse = step.inverse().get();
        Command command = Command.of(Command.Kind.BOUNDED, record.blobs().shell(inverse.script()))
                .described(step.subject(), inverse.phrase());
        return List.of(command);
    }

    List<Change> repeat(RunStep step) {
        boolean needsSecret = step.script().isEmpty()
                || Stream.concat(step.input().stream(), step.environment().values().stream())
                        .anyMatch(data -> data.supplied().isPresent());
        if (needsSecret) throw new LeftAlone("'" + step.turn().title() + "' needs a secret, so run it by hand");
        Shell script = record.blobs().shell(step.script().get());
        // It may end as it did in the run.
        Optional<TaskReport.Policy> policy = record.taskOf(step).map(TaskEnd::policy);
        if (step.kind() == RunStep.Kind.ARBITRARY
                && policy.filter(TaskReport.Policy::tolerant).isPresent()
                && record.changedNothing(step)) {
            script = Shell.script("(\n{}\n) || true", script);
        } else if (record.status(step).filter(status -> status != 0).isPresent()) {
            script = Shell.script(
                    "(\n{}\n) || [ $? = {} ]", script, record.status(step).get());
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

    private static boolean isSecret(RunStep step) {
        RunStep.FileEffect effect = step.file().orElseThrow();
        return !effect.attributesOnly()
                && effect.to().is(FileStatus.Kind.FILE)
                && effect.to().content().isEmpty()
                && effect.to().ownership().isPresent();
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
