package hpcplay.host;

import hpcplay.host.system.Getent;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Who and where an account is on a host. */
public record Identity() implements Observation<Identity.Answer> {
    /** The subject of a change that renames the host. Its phrase ends with the new name, which a rollback reads. */
    public static final String RENAMING = "hostname";

    /** The state folder is where hpcplay may keep files for this account. */
    public record Answer(String user, String hostname, String directory, String umask, String stateFolder) {}

    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Optional<List<String>> restsOn(Supplier<Answer> answer) {
        return Optional.of(Getent.FILES);
    }

    @Override
    public Shell script() {
        return Shell.script("""
                printf '%s\\0' "$(id -un 2>/dev/null)" "$(uname -n)" "$PWD" "$(umask)" "${XDG_STATE_HOME:-$HOME/.local/state}/hpcplay\"""");
    }

    @Override
    public Answer parse(Reply reply) {
        String[] fields = reply.stdout().split("\0", -1);
        if (!reply.succeeded() || fields.length != 6)
            throw new HostFailure("cannot identify the host: " + reply.complaint());
        return new Answer(fields[0], fields[1], fields[2], fields[3], fields[4]);
    }
}
