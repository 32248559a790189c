package hpcplay.cli;

import hpcplay.run.Tally;
import java.util.List;

/** The exit statuses, which are ansible-playbook's. */
final class ExitCode {
    static final int OK = 0;
    static final int OTHER = 1;
    static final int TASK_FAILED = 2;
    static final int UNREACHABLE = 4;
    static final int INVALID_INPUT = 4;

    private ExitCode() {}

    static int of(List<Tally> lostHosts) {
        if (lostHosts.stream().anyMatch(tally -> tally.unreachable() > 0)) return UNREACHABLE;
        return lostHosts.isEmpty() ? OK : TASK_FAILED;
    }
}
