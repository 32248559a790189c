package hpcplay.history;

import static java.util.stream.Collectors.joining;

import hpcplay.run.Tally;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A record's {@code run.json}. The names of its fields, and of those below it, are the stored format.
 *
 * @param started as ISO 8601, in UTC
 * @param status hpcplay's exit status; empty while the run lasts, and if it was interrupted
 * @param rollbackOf the run that this one undid
 * @param barriers the reasons for which it cannot be rolled back
 */
public record Summary(
        int format,
        String id,
        String started,
        Optional<String> ended,
        Optional<Integer> status,
        boolean dryRun,
        Optional<String> rollbackOf,
        Invocation invocation,
        List<Input> inputs,
        Map<String, Tally> hosts,
        List<String> lostHosts,
        List<String> barriers) {
    public static final int FORMAT = 1;

    /**
     * A file that the run read.
     *
     * @param checksum SHA-1; empty for a file that holds a secret, and until the run has ended
     * @param copied whether the record has its content, under that checksum
     */
    public record Input(String path, Optional<String> checksum, boolean copied) {}

    /** Whether it changed a host, or may have. */
    public boolean changed() {
        return status.isEmpty() || hosts.values().stream().anyMatch(tally -> tally.changed() > 0);
    }

    public String outcome() {
        if (status.isEmpty()) return ended.isPresent() ? "interrupted" : "unfinished";
        return status.get() == 0 ? "ok" : "failed";
    }

    public String subject() {
        return rollbackOf
                .map(run -> "rollback of " + run)
                .orElseGet(() -> invocation.playbooks().stream()
                        .map(path -> path.substring(path.lastIndexOf('/') + 1))
                        .collect(joining(" ")));
    }
}
