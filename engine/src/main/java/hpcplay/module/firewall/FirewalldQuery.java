package hpcplay.module.firewall;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** Whether something is so, as a command of firewalld tells by exiting with 0 or 1. */
record FirewalldQuery(Shell script) implements Observation<Boolean> {
    @Override
    public Boolean parse(Reply reply) {
        if (reply.lacksProgram()) throw HostFailure.missing("firewalld is not installed");
        if (reply.succeeded() || (reply.status() == 1 && reply.stdout().strip().matches("|no"))) {
            return reply.succeeded();
        }
        String problem = "firewalld says: " + reply.complaint();
        // An earlier task of a dry run may have made the zone or service, or started the daemon.
        throw problem.matches("(?s).*(INVALID_ZONE|INVALID_SERVICE|not running).*")
                ? HostFailure.missing(problem)
                : new HostFailure(problem);
    }
}
