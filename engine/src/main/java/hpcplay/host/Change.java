package hpcplay.host;

import hpcplay.transport.Payload;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/** Something to do to a host, as a value. It is applied, predicted or shown; no module does any of these. */
public sealed interface Change permits Kept, Command, FileBatch, FileChange, Reboot, Wait {
    /** The one shell rendering of this change. */
    Shell script();

    default Optional<Payload> stdin() {
        return Optional.empty();
    }

    /** What it would alter, for a person to read. The host is as it is before the change. */
    List<Difference> differences(Host host);
}
