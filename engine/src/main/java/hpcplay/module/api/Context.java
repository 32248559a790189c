package hpcplay.module.api;

import hpcplay.host.Host;
import hpcplay.source.Documents;
import hpcplay.template.Templar;
import hpcplay.value.Origin;
import java.nio.file.Path;

/** What a module may use while it plans. */
public interface Context {
    /** The host, which shows the changes of earlier steps, also in a dry run. */
    Host host();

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
