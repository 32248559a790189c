package hpcplay.host;

import hpcplay.transport.Payload;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A change made by running a program. Secrets go on its standard input, never in its script. */
public record Command(
        Kind kind,
        Shell script,
        Optional<Payload> stdin,
        List<Effect<?>> effects,
        List<FileChange> fileEffects,
        List<Difference> description,
        Replay replay)
        implements Change {

    public enum Kind {
        /** It does what its effects say and no more that matters, as {@code groupadd} does. */
        BOUNDED,
        /** It also does things that we cannot list, as an install does. */
        OPEN_ENDED,
        /** The user's own command. It is open-ended, and its module judges the exit status. */
        ARBITRARY
    }

    public static Command of(Kind kind, Shell script) {
        return new Command(kind, script, Optional.empty(), List.of(), List.of(), List.of(), Replay.NONE);
    }

    /** Goes on with the other script if this one, which must be a simple command, succeeds. */
    public Command followedBy(Shell next) {
        return new Command(kind, Shell.all(List.of(script, next)), stdin, effects, fileEffects, description, replay);
    }

    /** Runs the other script first, which exits if this one must not run. */
    public Command precededBy(Shell first) {
        return new Command(kind, Shell.lines(List.of(first, script)), stdin, effects, fileEffects, description, replay);
    }

    public Command fed(Payload input) {
        return new Command(kind, script, Optional.of(input), effects, fileEffects, description, replay);
    }

    public <T> Command causing(Observation<T> observation, T answer) {
        return new Command(
                kind,
                script,
                stdin,
                append(effects, new Effect<>(observation, answer)),
                fileEffects,
                description,
                replay);
    }

    /** Notes that the command does this to a file, as {@code useradd} makes a home directory. */
    public Command causing(FileChange file) {
        return new Command(kind, script, stdin, effects, append(fileEffects, file), description, replay);
    }

    public Command described(String subject, String phrase) {
        return new Command(
                kind,
                script,
                stdin,
                effects,
                fileEffects,
                append(description, new Difference.Note(subject, phrase)),
                replay);
    }

    /** Gives the test that succeeds once the command's effect is there. */
    public Command doneIf(Shell test) {
        return with(new Replay(Optional.of(test), replay.inverse(), replay.refreshes()));
    }

    public Command undoneBy(Shell inverse, String phrase) {
        return with(new Replay(replay.done(), Optional.of(new Replay.Inverse(inverse, phrase)), replay.refreshes()));
    }

    /** Notes that it makes something read its files again. */
    public Command refreshing() {
        return with(new Replay(replay.done(), replay.inverse(), true));
    }

    private Command with(Replay other) {
        return new Command(kind, script, stdin, effects, fileEffects, description, other);
    }

    /** The same command with a task's {@code environment}. */
    public Command within(Map<String, Value> environment) {
        List<Shell> lines = new ArrayList<>();
        environment.forEach(
                (name, value) -> lines.add(Shell.of("export", name + "=" + PythonText.str(Values.reveal(value)))));
        lines.add(script);
        return new Command(kind, Shell.lines(lines), stdin, effects, fileEffects, description, replay);
    }

    @Override
    public List<Difference> differences(Host host) {
        return description;
    }

    private static <T> List<T> append(List<T> list, T last) {
        List<T> longer = new ArrayList<>(list);
        longer.add(last);
        return List.copyOf(longer);
    }
}
