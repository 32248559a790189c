package hpcplay.host;

import hpcplay.transport.Shell;
import java.time.Duration;
import java.util.List;

/**
 * Restarts the host. It is done when a new connection reads another boot id and the test succeeds.
 *
 * @param bootId of the boot that is to end
 * @param settling how long to leave the host alone after the command
 * @param patience how long one attempt to log in and read the boot id may take
 */
public record Reboot(String bootId, Shell command, Duration settling, Duration timeout, Shell test, Duration patience)
        implements Change {
    @Override
    public Shell script() {
        return command;
    }

    @Override
    public List<Difference> differences(Host host) {
        return List.of(new Difference.Note("host", "reboot"));
    }
}
