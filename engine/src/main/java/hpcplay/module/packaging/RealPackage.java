package hpcplay.module.packaging;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** Whether apt can install a package of this very name, which it cannot if the name is only virtual. */
record RealPackage(String name) implements Observation<Boolean> {
    @Override
    public Shell script() {
        return Shell.script(
                "LC_ALL=C exec apt-cache {} -o APT::Cmd::Pattern-Only=true policy -- {}",
                AptSimulation.WRITE_NOTHING,
                name);
    }

    @Override
    public Boolean parse(Reply reply) {
        if (!reply.succeeded()) throw new HostFailure(reply.complaint());
        return reply.stdout().lines().anyMatch(line -> line.matches(" +Candidate: [^(].*"));
    }
}
