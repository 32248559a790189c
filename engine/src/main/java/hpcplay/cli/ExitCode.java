package hpcplay.cli;

import hpcplay.run.Recap;

/** The exit statuses, which are ansible-playbook's. */
final class ExitCode {
    static final int OK = 0;
    static final int OTHER = 1;
    static final int TASK_FAILED = 2;
    /** Ours, and only with --detailed-exit-code. */
    static final int CHANGED = 3;

    static final int UNREACHABLE = 4;
    static final int INVALID_INPUT = 4;

    /** What a shell reports for Ctrl-C. */
    static final int INTERRUPTED = 130;

    private ExitCode() {}

    static int of(Recap recap) {
        if (recap.unreachable()) return UNREACHABLE;
        return recap.lost().isEmpty() ? OK : TASK_FAILED;
    }
}
