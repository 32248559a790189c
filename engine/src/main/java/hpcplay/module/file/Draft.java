package hpcplay.module.file;

import hpcplay.host.FileChange;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Machine;
import hpcplay.host.MakeDirectory;
import hpcplay.host.Observation;
import hpcplay.host.Prediction;
import hpcplay.host.SetAttributes;
import hpcplay.host.file.Attributes;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.WantedAttributes;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The changes that one task has planned so far, and the host as they would leave it. */
public final class Draft implements Host {
    private final Machine picture;
    private final List<FileChange> changes = new ArrayList<>();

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
        adjust(state.path(), state.existing(), wanted, state.umask());
    }

    void adjust(HostPath path, FileStatus status, WantedAttributes wanted, int umask) {
        Attributes after = wanted.applyTo(status.attributes(), status.kind(), umask, this);
        if (!after.equals(status.attributes())) add(new SetAttributes(path, status, after));
    }

    /** Makes the directories that are missing above a path, each with the wanted attributes. */
    void makeParents(PathState state, WantedAttributes wanted) {
        List<PathQuery> missing = IntStream.range(
                        state.surroundings().nearest().depth() + 1, state.path().depth())
                .mapToObj(depth -> PathQuery.status(state.path().prefix(depth)))
                .toList();
        prefetch(missing);
        missing.forEach(query -> makeDirectory(observe(query), wanted));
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

    /** What a file or directory put at this path is to have. */
    Attributes attributesFor(PathState state, Kind kind, WantedAttributes wanted) {
        return wanted.applyTo(state.attributesAs(kind), kind, state.umask(), this);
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
        return Step.converge(List.copyOf(changes), result);
    }
}
