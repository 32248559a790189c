package hpcplay.run;

import hpcplay.playbook.Task;
import java.util.Optional;

/**
 * A task's turn on one host, with all that running it takes.
 *
 * @param debts empty for a host that is not in the play
 * @param rescued whether a block around the task catches failures
 */
record Assignment(
        Services services,
        Precedence precedence,
        Task task,
        Turn turn,
        HostState host,
        Optional<Debts> debts,
        boolean rescued,
        Agenda agenda) {}
