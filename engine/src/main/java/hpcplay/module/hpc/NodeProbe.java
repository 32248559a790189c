package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;

/**
 * Everything about a machine that its place in the cluster depends on. It needs no root.
 *
 * @param indexQuery a command that prints the package index's entry for Slurm
 * @param workerPart prints the sections that only a worker has
 */
record NodeProbe(List<String> indexQuery, Shell workerPart) implements Observation<Report> {
    private static final String SCRIPT = """
            export LC_ALL=C PATH="$PATH:/usr/sbin:/sbin"
            echo '== addresses'; ip -o -4 address show up || exit
            echo '== default route'; ip -4 route show default
            echo '== connection'; echo "${SSH_CONNECTION-}"
            echo '== hostname'; uname -n
            echo '== fqdn'; timeout 5 hostname -f
            echo '== slurmd'; slurmd -C || { echo '== processors'; lscpu -p=socket,core; }
            echo '== memory'; grep MemTotal /proc/meminfo
            echo '== installed'; slurmd -V || slurmctld -V || { echo '== offered'; {}; }
            {}
            echo '== architecture'; uname -m
            {}
            exit 0""";

    @Override
    public Shell script() {
        return Shell.script(SCRIPT, indexQuery, Confinement.PROBE, workerPart);
    }

    @Override
    public Report parse(Reply reply) {
        if (!reply.succeeded()) {
            throw new HostFailure(
                    "cannot list the host's addresses with 'ip' (package iproute2): " + reply.complaint());
        }
        return Report.parse(reply.stdout());
    }
}
