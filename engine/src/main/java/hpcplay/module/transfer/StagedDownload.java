package hpcplay.module.transfer;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.transport.Payload;
import hpcplay.transport.Shell;
import java.util.Optional;
import java.util.UUID;

/**
 * A download into a private file, from which an ordinary write takes it. So it has that write's diff and rollback. The
 * file is not beside the destination, where that directory's owner could put a link in its place.
 *
 * <p>A run that ends between the two leaves it behind. So its name tells the destination and the run, and a later run's
 * download for that destination removes it.
 */
record StagedDownload(HostPath file) {
    private static final UUID RUN = UUID.randomUUID();

    private static final String SCRIPT = """
            staged={}
            for old in "${staged%.*.*}".*; do
              case $old in "$staged") ;; "${staged%.*}".*) continue ;; esac
              [ ! -e "$old" ] || rm -f -- "$old" 2>/dev/null
            done
            umask 077
            set -C
            command exec 3>"$staged" || exit
            trap 'rm -f -- "$staged"' EXIT
            trap 'exit 1' HUP INT PIPE TERM
            said=$({} 2>&1 >&3) || {
              printf 'the download failed\\n%s\\n' "$said" | grep -v '^  [^ ]*:' >&2
              exit 1
            }
            {}
            trap - EXIT""";
    private static final String VERIFY = """
            wanted={} found=$({})
            [ "$found" = "$wanted" ] || {
              echo "the checksum of the download did not match $wanted; it was $found" >&2
              exit 1
            }""";

    static StagedDownload in(HostPath folder, HostPath dest) {
        String purpose = Content.of(dest.toString()).checksum().orElseThrow().substring(0, 12);
        return new StagedDownload(folder.resolve("hpcplay-download." + purpose + "." + RUN + "." + UUID.randomUUID()));
    }

    Command command(Shell download, Payload request, Optional<Checksum> checksum) {
        Shell verify = checksum.map(sum -> Shell.script(VERIFY, sum.digits(), sum.sumOf(Shell.script("\"$staged\""))))
                .orElse(Shell.of(":"));
        return Command.of(Command.Kind.BOUNDED, Shell.script(SCRIPT, file, download, verify))
                .fed(request)
                .undoneBy(removal(), "discard");
    }

    /** What has arrived. The file is private only while it waits, so that does not make it secret. */
    Content content(Host host) {
        Content found = host.observe(PathQuery.checksum(file)).readable();
        return new Content(new Content.OnHost(file, true), found.size(), found.checksum(), false);
    }

    Shell removal() {
        return Shell.of("rm", "-f").operands(file);
    }
}
