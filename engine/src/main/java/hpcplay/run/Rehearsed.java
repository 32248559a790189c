package hpcplay.run;

import hpcplay.host.Lookout;
import hpcplay.playbook.Task;
import java.util.IdentityHashMap;
import java.util.Optional;

/** The tasks whose questions one host has been asked ahead, for as long as none of the answers is lost. */
final class Rehearsed {
    private final Lookout lookout;
    private final IdentityHashMap<Task, Boolean> leadsOn = new IdentityHashMap<>();
    private long losses;

    Rehearsed(Lookout lookout) {
        this.lookout = lookout;
    }

    /** Whether a rehearsal went on past the task, if there has been one. */
    synchronized Optional<Boolean> find(Task task) {
        if (losses != lookout.losses()) leadsOn.clear();
        losses = lookout.losses();
        return Optional.ofNullable(leadsOn.get(task));
    }

    synchronized void add(Task task, boolean wentOn) {
        leadsOn.put(task, wentOn);
    }

    /** The task's turn has come. It may come again, for another item of an include. */
    synchronized void remove(Task task) {
        leadsOn.remove(task);
    }
}
