package hpcplay.host;

import hpcplay.transport.Shell;
import java.util.Optional;

/**
 * How a command behaves in a stored script and in a rollback.
 *
 * @param done succeeds if the command's effect is there
 * @param refreshes whether it makes something read its files again, so that it is repeated after they are rolled back
 */
public record Replay(Optional<Shell> done, Optional<Inverse> inverse, boolean refreshes) {
    static final Replay NONE = new Replay(Optional.empty(), Optional.empty(), false);

    /** The command that undoes another, with the phrase that tells what it does. */
    public record Inverse(Shell script, String phrase) {}
}
