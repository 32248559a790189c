package hpcplay.module.hpc.users;

import hpcplay.host.Command;
import hpcplay.host.Difference;
import hpcplay.host.Effect;
import hpcplay.host.Observation;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Many small commands as one change, which costs one round trip and stops at the first that fails. */
final class CommandBatch {
    private final List<Shell> scripts = new ArrayList<>();
    private final List<Difference> notes = new ArrayList<>();
    private final List<Effect<?>> effects = new ArrayList<>();

    void add(Shell script, String subject, String phrase) {
        scripts.add(script);
        notes.add(new Difference.Note(subject, phrase));
    }

    <T> void causing(Observation<T> observation, T answer) {
        effects.add(new Effect<>(observation, answer));
    }

    Optional<Command> command() {
        if (scripts.isEmpty()) return Optional.empty();
        Command plain = Command.of(Command.Kind.BOUNDED, Shell.all(scripts));
        return Optional.of(
                new Command(plain.kind(), plain.script(), plain.stdin(), effects, List.of(), notes, plain.replay()));
    }
}
