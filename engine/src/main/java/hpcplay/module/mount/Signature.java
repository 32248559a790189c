package hpcplay.module.mount;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Optional;

/** What a device holds, read from the device and not from blkid's cache. Empty if there is no such device. */
record Signature(HostPath device) implements Observation<Optional<Signature.Found>> {
    /** Each part is empty if the device has none. */
    record Found(String type, String table, String uuid) {
        static final Found BLANK = new Found("", "", "");

        String summary() {
            return type + ":" + table;
        }
    }

    private static final int NO_DEVICE = 3;

    // blkid exits with 2 both for a blank device and for one that it cannot read, which must never pass for blank.
    private static final String ROUTINE = """
            # signature_of DEVICE: prints TYPE:TABLE:UUID.
            signature_of() (
              [ -e "$1" ] || exit 3
              found=$(blkid -p -o export "$1")
              case $? in
                0) ;;
                2) head -c 65536 -- "$1" >/dev/null || exit 1 ;;
                8) found='TYPE=several file systems' ;;
                127) exit 127 ;;
                *) exit 1 ;;
              esac
              field() { printf '%s\\n' "$found" | sed -n "s/^$1=//p"; }
              echo "$(field TYPE):$(field PTTYPE):$(field UUID)"
            )""";

    @Override
    public Shell script() {
        return Shell.of("signature_of").arg(device).using(ROUTINE);
    }

    @Override
    public Optional<Found> parse(Reply reply) {
        if (reply.status() == NO_DEVICE) return Optional.empty();
        if (reply.lacksProgram()) throw new Tool("blkid", "util-linux").lack();
        String[] parts = reply.stdout().strip().split(":", 3);
        if (!reply.succeeded() || parts.length < 3)
            throw new HostFailure("cannot tell what " + device + " holds: " + reply.complaint());
        return Optional.of(new Found(parts[0], parts[1], parts[2]));
    }

    @Override
    public Optional<String> absence(Optional<Found> answer) {
        return answer.isEmpty() ? Optional.of(device.toString()) : Optional.empty();
    }

    /** Succeeds if the answer starts with the text. */
    Shell startsWith(String text) {
        return Shell.script("case $({}) in {}*) ;; *) false ;; esac", script(), text);
    }

    /** A stored script may meet a device that holds something else, which it must not destroy. */
    Shell onlyOver(Found found, Shell command) {
        String refusal = device + " does not hold what the run found on it, so it is left alone";
        return Shell.script("{} || { echo {} >&2; exit 1; }\n{}", startsWith(found.summary() + ":"), refusal, command);
    }
}
