package hpcplay.module.api;

import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.source.Documents;
import hpcplay.template.Templar;
import hpcplay.value.Origin;
import java.nio.file.Path;

/** What a module may use while it plans. */
public interface Context {
    /** The host, which shows the changes of earlier steps, also in a dry run. */
    Host host();

    /**
     * Asks over a new login, beside the one that is open, to prove that a change has left the way in open. If it has
     * not, this throws a {@code HostFailure}, and the module can still take the change back.
     */
    <T> T observeAfresh(Observation<T> observation);

    /**
     * Finds a file or folder of the playbook or role, such as {@code ("templates", "a.j2")}, or fails the task. It may
     * lie inside the jar, so use only {@code java.nio.file.Files} on it.
     */
    Path source(String subfolder, String name);

    /** Evaluates templates against the task's variables. */
    Templar templar();

    /** Reads files of variables. */
    Documents documents();

    /** Where the task is written. */
    Origin origin();
}
