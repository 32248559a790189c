package hpcplay.module.mount;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** Whether the host has a program. */
record Tool(String program, String suppliedBy) implements Observation<Boolean> {
    /** The start of a command that calls it. */
    Shell on(Host host) {
        if (!host.observe(this)) throw lack();
        return Shell.of(program);
    }

    HostFailure lack() {
        return HostFailure.missing("the host has no " + program + "; install " + suppliedBy + " first");
    }

    @Override
    public Shell script() {
        return Shell.of("command", "-v", program);
    }

    @Override
    public Boolean parse(Reply reply) {
        return reply.succeeded();
    }
}
