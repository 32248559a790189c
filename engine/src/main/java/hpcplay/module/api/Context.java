package hpcplay.module.api;

import hpcplay.host.Host;
import hpcplay.source.Documents;
import hpcplay.template.Templar;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What a module may use while it plans. */
public interface Context {
    /** The host, which shows the changes of earlier steps, also in a dry run. */
    Host host();

    /** Whether the task has {@code no_log} or a secret argument, so that its data must stay out of scripts. */
    default boolean hasSecret() {
        return false;
    }

    /**
     * Finds a file or folder of the playbook or role, such as {@code ("templates", "a.j2")}, or fails the task. It may
     * lie inside the jar, so use only {@code java.nio.file.Files} on it.
     */
    Path source(String subfolder, String name);

    /**
     * Does costly work on the control machine, such as reading a source, once for all hosts of the task. The key tells
     * all that the result depends on. Nobody may change the result.
     */
    default <T> T once(Object key, Supplier<T> work) {
        return work.get();
    }

    /** Evaluates templates against the task's variables. */
    Templar templar();

    /** Reads files of variables. */
    Documents documents();

    /** The job to start, if the task has {@code poll: 0}. Only a module that {@link TaskModule#detaches} is asked to. */
    default Optional<Job> job() {
        return Optional.empty();
    }

    /** The result of a job of this host that ran to its end within its task. */
    default Optional<Result> endedJob(String id) {
        return Optional.empty();
    }

    /** How the request for a lock ended. A dry run only looks. */
    record Lock(Optional<String> otherHolder, boolean dryRun) {}

    /** Takes the lock at this path of the host until the run ends, unless another run has it. */
    default Lock lock(String path) {
        throw new UnsupportedOperationException("only a run can hold a lock");
    }

    default Operator operator() {
        return Operator.NOBODY;
    }

    /** The task's {@code environment}. Commands get it by themselves; this is for an observation that needs it too. */
    default Map<String, Value> environment() {
        return Map.of();
    }

    /** Where the task is written. */
    Origin origin();
}
