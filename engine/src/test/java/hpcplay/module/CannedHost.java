package hpcplay.module;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.host.Command;
import hpcplay.host.Difference;
import hpcplay.host.Host;
import hpcplay.host.Machine;
import hpcplay.host.Observation;
import hpcplay.host.Prediction;
import hpcplay.host.file.FileObservation;
import hpcplay.transport.Reply;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A host that gives prepared replies, on which modules are only ever predicted. Files are those of this machine. */
public final class CannedHost implements Host {
    private static final int NOT_FOUND = 2;

    private final Map<Predicate<Observation<?>>, Reply> replies = new LinkedHashMap<>();
    private final Machine predicted = new Prediction().over(this);
    private final Set<Observation<?>> fetched = new HashSet<>();
    private int roundTrips;

    public static Reply reply(int status, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return status == 0 ? new Reply(0, bytes, new byte[0], false) : new Reply(status, new byte[0], bytes, false);
    }

    public CannedHost says(Observation<?> question, String stdout) {
        return says(question::equals, reply(0, stdout));
    }

    /** The last reply that fits is given. With none, the question exits as getent does for a missing key. */
    public CannedHost says(Predicate<Observation<?>> questions, Reply reply) {
        replies.put(questions, reply);
        return this;
    }

    /** Runs a task, which sees what earlier ones would have done. */
    public ModuleDriver.Run run(String module, String arguments) {
        return ModuleDriver.run(module, arguments, predicted, Path.of("."));
    }

    public Host predicted() {
        return predicted;
    }

    /** What the task would show in a diff. */
    public List<String> notes(String module, String arguments) {
        return run(module, arguments).changes().stream()
                .filter(Command.class::isInstance)
                .flatMap(change -> change.differences(this).stream())
                .map(note -> note.subject() + ": " + ((Difference.Note) note).phrase())
                .toList();
    }

    public int roundTrips() {
        return roundTrips;
    }

    @Override
    public void prefetch(List<? extends Observation<?>> observations) {
        if (fetched.addAll(observations)) roundTrips++;
    }

    @Override
    public <T> T observe(Observation<T> observation) {
        prefetch(List.of(observation));
        if (observation instanceof FileObservation) {
            try (LocalHost local = new LocalHost()) {
                return local.machine().observe(observation);
            }
        }
        return observation.parse(replies.entrySet().stream()
                .filter(entry -> entry.getKey().test(observation))
                .map(Map.Entry::getValue)
                .reduce(reply(NOT_FOUND, ""), (earlier, later) -> later));
    }
}
