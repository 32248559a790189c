package hpcplay.module.file;

import static java.util.Objects.requireNonNull;

import hpcplay.host.Command;
import hpcplay.host.FileChange;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Machine;
import hpcplay.host.MakeDirectory;
import hpcplay.host.Observation;
import hpcplay.host.Prediction;
import hpcplay.host.SetAttributes;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Attributes;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.FollowedLink;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Markings;
import hpcplay.host.file.Passage;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.WantedAttributes;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The changes that one task has planned so far, and the host as they would leave it. */
public final class Draft implements Host {
    private final Machine picture;
    private final List<FileChange> changes = new ArrayList<>();
    private final Map<HostPath, Markings> markings = new LinkedHashMap<>();
    private final Map<HostPath, Shell> linkChecks = new HashMap<>();

    public Draft(Host host) {
        picture = new Prediction().over(host);
    }

    @Override
    public <T> T observe(Observation<T> observation) {
        return picture.observe(observation);
    }

    @Override
    public void prefetch(List<? extends Observation<?>> observations) {
        picture.prefetch(observations);
    }

    public void add(FileChange change) {
        changes.add(change);
        picture.apply(change);
    }

    boolean isEmpty() {
        return changes.isEmpty();
    }

    /** Gives something that exists the wanted attributes. */
    public void adjust(PathState state, WantedAttributes wanted) {
        adjust(state.path(), state.existing(), state.via(), wanted, state.umask());
    }

    void adjust(HostPath path, FileStatus status, WantedAttributes wanted, int umask) {
        adjust(path, status, Optional.empty(), wanted, umask);
    }

    private void adjust(
            HostPath path, FileStatus status, Optional<FollowedLink> via, WantedAttributes wanted, int umask) {
        Attributes after = wanted.applyTo(status.attributes(), status.kind(), umask, this);
        if (!after.equals(status.attributes()))
            add(new SetAttributes(path, status, after, Optional.empty(), Optional.empty(), via));
        mark(path, via, wanted.markings().possibleFor(status.kind(), after));
    }

    /** Makes the directories that are missing above a path, each with the wanted attributes. */
    void makeParents(PathState state, WantedAttributes wanted) {
        List<PathQuery> missing = IntStream.range(
                        state.surroundings().nearest().depth() + 1, state.path().depth())
                .mapToObj(depth -> PathQuery.status(state.path().prefix(depth)))
                .toList();
        prefetch(missing);
        missing.forEach(query -> makeDirectory(observe(query).reachedBy(state.via()), wanted));
    }

    /** Makes a directory in one that exists, unless it is there, or a link to one is. */
    void makeDirectory(PathState state, WantedAttributes wanted) {
        if (state.followed().is(Kind.DIRECTORY)) return;
        if (state.exists()) {
            throw new HostFailure(
                    state.path() + " already exists as a " + state.existing().kind() + "; remove it first");
        }
        requireParent(state);
        add(new MakeDirectory(state, attributesFor(state, Kind.DIRECTORY, wanted)));
    }

    /** What a file or directory put at this path is to have. It gets its markings in {@link #finish}. */
    Attributes attributesFor(PathState state, Kind kind, WantedAttributes wanted) {
        Attributes attributes = wanted.applyTo(state.attributesAs(kind), kind, state.umask(), this);
        mark(state.path(), Optional.empty(), wanted.markings().possibleFor(kind, attributes));
        return attributes;
    }

    public static void requireParent(PathState state) {
        if (state.parentExists()) return;
        if (state.surroundings().directory().isEmpty()) {
            throw new HostFailure(
                    "cannot make " + state.path() + ": " + state.surroundings().nearest() + " is not a directory");
        }
        throw HostFailure.missing(
                "the directory " + state.path().parent() + " does not exist; make it first, with 'file'");
    }

    public Step finish(Result result) {
        if (markings.isEmpty()) return Step.converge(List.copyOf(changes), result);
        return new Step.Apply(
                List.copyOf(changes),
                outcomes -> Step.converge(markingCommands(), isEmpty() ? result : result.changed(true)));
    }

    private void mark(HostPath path, Optional<FollowedLink> via, Markings wanted) {
        if (wanted.equals(Markings.NONE)) return;
        markings.put(path, wanted);
        linkChecks.put(path, FollowedLink.before(via, Passage.check(path.parent())));
    }

    private List<Command> markingCommands() {
        prefetch(markings.entrySet().stream()
                .flatMap(file -> file.getValue().questions(file.getKey()).stream())
                .toList());
        Set<HostPath> written = changes.stream()
                .filter(WriteFile.class::isInstance)
                .map(FileChange::path)
                .collect(Collectors.toSet());
        return markings.entrySet().stream()
                .flatMap(file -> file.getValue().commands(file.getKey(), written.contains(file.getKey()), this).stream()
                        .map(command -> command.precededBy(requireNonNull(linkChecks.get(file.getKey())))))
                .toList();
    }
}
