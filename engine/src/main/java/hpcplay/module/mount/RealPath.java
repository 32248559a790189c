package hpcplay.module.mount;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** A path with its links resolved. It gives up on a dead mount, where any other look at the path would hang. */
record RealPath(HostPath path) implements Observation<HostPath> {
    private static final int PATIENCE_SECONDS = 10;
    private static final int KILLED = 137;

    @Override
    public Shell script() {
        // realpath alone can be answered from the kernel's cache, while stat goes to the server.
        return Shell.script(
                "timeout -s KILL {} sh -c {} sh {}",
                PATIENCE_SECONDS,
                "stat -- \"$1\" >/dev/null 2>&1; exec realpath -mz -- \"$1\"",
                path);
    }

    @Override
    public HostPath parse(Reply reply) {
        if (reply.status() == KILLED) {
            throw new HostFailure(
                    "%s lies on a file system that has not answered for %d seconds".formatted(path, PATIENCE_SECONDS));
        }
        if (!reply.succeeded()) throw new HostFailure("cannot look at " + path + ": " + reply.complaint());
        return HostPath.of(reply.stdout().replace("\0", ""));
    }
}
