package hpcplay.module.packaging;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** Whether dpkg has a journal, as it does while it runs and after it was killed. Until that is gone, apt does nothing. */
record DpkgJournal() implements Observation<Boolean> {
    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        return Shell.script("set -- /var/lib/dpkg/updates/[0-9]* && [ -e \"$1\" ]");
    }

    @Override
    public Boolean parse(Reply reply) {
        return reply.succeeded();
    }
}
