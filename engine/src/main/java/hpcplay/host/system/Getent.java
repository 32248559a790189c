package hpcplay.host.system;

import hpcplay.host.HostFailure;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/** Look-ups in the name service, which also knows the accounts of LDAP and the like. */
public final class Getent {
    /** The files in /etc that decide what an id is called. */
    public static final List<String> FILES = List.of("passwd", "group", "nsswitch.conf");

    private static final int NO_SUCH_KEY = 2;

    private Getent() {}

    static Shell lookUp(String database, String key) {
        return Shell.of("exec", "getent").operands(database, key);
    }

    static Optional<List<String>> fields(Reply reply, int expected) {
        if (reply.status() == NO_SUCH_KEY) return Optional.empty();
        List<String> fields = List.of(reply.stdout().replaceFirst("\n$", "").split(":", -1));
        if (!reply.succeeded() || fields.size() != expected) {
            throw new HostFailure(
                    "getent gave no usable answer: " + (reply.succeeded() ? "bad entry" : reply.complaint()));
        }
        return Optional.of(fields);
    }
}
