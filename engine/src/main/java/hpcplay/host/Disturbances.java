package hpcplay.host;

import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What a run has done that may have outdated an answer. Hosts share file systems, under any path, so this knows neither
 * hosts nor directories: only the last names of the files that were made. Threads may share it.
 */
public final class Disturbances {
    private final Map<String, Long> lastByName = new HashMap<>();
    private long count;
    private long lastSweeping;

    /** Notes that anything may have changed, anywhere. */
    public synchronized void sweep() {
        lastSweeping = ++count;
        lastByName.clear();
    }

    /** Notes a change that has ended, well or not. */
    synchronized void note(Change change) {
        Optional<String> name = nameMadeBy(change);
        if (name.isEmpty()) sweep();
        else lastByName.put(name.get(), ++count);
    }

    synchronized Sighting.Moment now() {
        return new Sighting.Moment(System.nanoTime(), count);
    }

    /** Whether nothing since it was asked can have changed the answer. */
    synchronized boolean spared(Observation<?> question, Sighting answer) {
        long asked = answer.asked().disturbances();
        if (asked == count) return true;
        return lastSweeping <= asked
                && answer.restsOn(question)
                        .filter(names -> names.stream().allMatch(name -> lastByName.getOrDefault(name, 0L) <= asked))
                        .isPresent();
    }

    /** Empty for a change that may do more than put one file or directory in place. */
    static Optional<String> nameMadeBy(Change change) {
        if (change instanceof Kept kept) return nameMadeBy(kept.change());
        boolean plain = change instanceof MakeDirectory
                || (change instanceof WriteFile write
                        && write.validator().isEmpty()
                        && !write.orInPlace()
                        && !write.before().is(FileStatus.Kind.LINK)
                        && !(write.content().source() instanceof Content.OnHost));
        return plain ? Optional.of(((FileChange) change).path().name()) : Optional.empty();
    }
}
