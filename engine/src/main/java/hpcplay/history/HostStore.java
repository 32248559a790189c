package hpcplay.history;

import hpcplay.host.FileChange;
import hpcplay.host.Kept;
import hpcplay.host.MakeLink;
import hpcplay.host.Remove;
import hpcplay.host.SetAttributes;
import hpcplay.host.WriteFile;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Decides what one run leaves in a host's private store for its rollback. Threads may share it. */
final class HostStore {
    /** Measuring the store costs processes, so small files are copied on trust until they add up to this. */
    private static final long UNMEASURED_BYTES = 4 << 20;

    private final String run;
    private final Map<Integer, Long> unmeasured = new HashMap<>();

    HostStore(String run) {
        this.run = run;
    }

    /** Empty if the record alone will do. */
    Optional<Kept> keeping(FileChange change, int step, Place place) {
        boolean copy = change.from().exists() && !(change instanceof SetAttributes);
        boolean fingerprint =
                change instanceof WriteFile write && write.content().secret();
        if (!copy && !fingerprint) return Optional.empty();
        HostPath item = HostPath.of(place.identity().stateFolder()).resolve("kept/" + run + "/" + step);
        return Optional.of(new Kept(change, item, copy, copy && mustMeasure(change, place), fingerprint));
    }

    private synchronized boolean mustMeasure(FileChange change, Place place) {
        long total = unmeasured.getOrDefault(place.id(), UNMEASURED_BYTES) + size(change);
        unmeasured.put(place.id(), total >= UNMEASURED_BYTES ? 0 : total);
        return total >= UNMEASURED_BYTES;
    }

    private static long size(FileChange change) {
        if (change.from().is(FileStatus.Kind.DIRECTORY)) return UNMEASURED_BYTES;
        if (change instanceof Remove remove) return remove.before().size();
        if (change instanceof MakeLink link) return link.before().existing().size();
        return ((WriteFile) change).before().existing().size();
    }
}
