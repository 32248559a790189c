package hpcplay.history;

import static java.util.stream.Collectors.joining;

import hpcplay.host.file.Content;
import hpcplay.run.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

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
     * @param mode as in "rw-r--r--"
     * @param modified in seconds since 1970
     */
    public record Input(String path, Optional<String> checksum, boolean copied, String mode, long modified) {
        /** Without a checksum, only the file's time can tell. */
        public boolean hasChanged() {
            Path file = Path.of(path);
            if (!Files.isReadable(file)) return true;
            return checksum.isPresent()
                    ? !Content.of(file).checksum().equals(checksum)
                    : of(file, checksum, copied).modified != modified;
        }

        static Input of(Path file, Optional<String> checksum, boolean copied) {
            try {
                String mode = PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
                return new Input(
                        file.toString(),
                        checksum,
                        copied,
                        mode,
                        Files.getLastModifiedTime(file).to(TimeUnit.SECONDS));
            } catch (IOException e) {
                return new Input(file.toString(), Optional.empty(), false, "", 0);
            }
        }
    }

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
