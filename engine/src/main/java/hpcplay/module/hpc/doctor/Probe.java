package hpcplay.module.hpc.doctor;

import hpcplay.host.Observation;
import hpcplay.module.hpc.Report;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** Shell text that prints a {@link Report}. What fails in it leaves its section empty. */
record Probe(Shell body) implements Observation<Report> {
    /** Whatever may touch a file server goes through {@code briefly}. */
    @Override
    public Shell script() {
        return Shell.script("""
                export LC_ALL=C
                briefly() { timeout -s KILL 10 "$@" </dev/null; }
                {}""", body);
    }

    @Override
    public Report parse(Reply reply) {
        return Report.parse(reply.stdout());
    }
}
