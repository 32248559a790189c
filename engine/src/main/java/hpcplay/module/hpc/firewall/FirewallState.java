package hpcplay.module.hpc.firewall;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Set;
import java.util.stream.Collectors;

/** Which of these words hold for one firewall. */
record FirewallState(BackEnd backEnd) implements Observation<Set<String>> {
    static final String INSTALLED = "installed";
    /** A firewalld from before 0.9, which has no policies. */
    static final String TOO_OLD = "too-old";

    static final String RUNNING = "running";
    static final String AT_BOOT = "at-boot";
    /** The running firewall has rules of the cluster. */
    static final String LOADED = "loaded";
    /** They pass on the cluster's traffic. */
    static final String ROUTES = "routes";
    /** It lets in whatever no rule forbids. */
    static final String PERMISSIVE = "permissive";

    @Override
    public Shell script() {
        return Shell.script("{}\nexit 0", backEnd.probe());
    }

    @Override
    public Set<String> parse(Reply reply) {
        return reply.stdout().lines().collect(Collectors.toSet());
    }
}
