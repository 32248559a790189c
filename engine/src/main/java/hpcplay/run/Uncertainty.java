package hpcplay.run;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.LiveMachine;
import hpcplay.host.PredictedMachine;
import hpcplay.host.Prediction;
import hpcplay.host.file.HostPath;
import hpcplay.host.system.UserEntry;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Result;
import hpcplay.module.api.TaskModule;
import hpcplay.playbook.Keyword;
import hpcplay.playbook.Task;
import hpcplay.template.TemplateException;
import hpcplay.transport.Account;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A dry run's rules for one task: what it may change, and what stays unknown after it. */
final class Uncertainty {
    /** These decide which tasks run later, or with which variables. */
    private static final Set<String> STEERING =
            Set.of("include_tasks", "include_role", "include_vars", "meta", "group_by", "add_host");

    private final Task task;
    private final boolean dryRun;
    private final boolean rescued;
    private final Addressing addressing;
    private final TaskModule module;
    private final Prediction prediction;

    /** In a dry run, or under 'check_mode: true' in a real one. */
    private final boolean mayStayUnknown;

    Uncertainty(
            Assignment assignment, Addressing addressing, TaskModule module, Prediction prediction, boolean predicted) {
        this.task = assignment.task();
        this.dryRun = assignment.services().options().check();
        this.rescued = assignment.rescued();
        this.addressing = addressing;
        this.module = module;
        this.prediction = prediction;
        this.mayStayUnknown = dryRun || predicted;
    }

    /** The result of the task when it cannot be planned, because this is known only after apply. */
    Result unplanned(String what) {
        if (!mayStayUnknown)
            return Result.failure("this task needs " + what + ", which a task with 'check_mode: true' left unknown");
        if (steers()) prediction.noteLostTrack();
        if (mayChange()) prediction.noteUnplanned();
        if (module.changesHosts()) destination().ifPresent(prediction::noteUnknown);
        Result result = unknown(what);
        if (task.action().module().equals("service_facts"))
            return result.directing(new Directive.GatheredFacts(Map.of("services", Value.UNKNOWN)));
        if (!task.action().module().equals("set_fact")) return result;
        Map<String, Value> variables = new LinkedHashMap<>();
        task.action().arguments().keySet().forEach(name -> variables.put(name, Value.UNKNOWN));
        return result.directing(new Directive.SetVariables(variables));
    }

    /** What is missing may still come from a task that could not be planned. */
    Result ofFailure(HostFailure failure) {
        String message = String.valueOf(failure.getMessage());
        boolean mayArrive = failure.missingPrerequisite() && prediction.openEnded() && mayStayUnknown;
        return mayArrive ? unplanned(message) : Result.failure(message);
    }

    /** Where Ansible would pass over a command, or trust that something stays missing, a dry run says what may happen. */
    Result ofResult(Result result, boolean unrunCommand, Optional<PredictedMachine> picture) {
        if (!dryRun) return result;
        if (unrunCommand) {
            // A module that calls its result unknown has said by itself whether it changes anything.
            boolean judged = result.get(Result.UNKNOWN_FIELD).isPresent();
            return result.with("skipped", false).changed(result.changed() || !judged);
        }
        for (Directive directive : result.directives()) {
            if (directive instanceof Directive.Missing missing && prediction.openEnded())
                return unplanned(missing.what());
        }
        if (result.changed() || result.failed() || !module.doubtsWhatIsMissing()) return result;
        return picture.flatMap(PredictedMachine::doubt)
                .map(missing -> unknown("whether " + missing + " exists"))
                .orElse(result);
    }

    /** A command that changes may do anything, and one whose failure the playbook handles may take the run another way. */
    Execution ofUnrunCommand(Execution verdict) {
        if (verdict.result().changed()) prediction.noteUnplanned();
        boolean mayFail = dryRun && verdict.succeeded() && !task.neverFails();
        if (mayFail && addressing.task().flag(Keyword.IGNORE_ERRORS).orElse(false))
            return verdict.with(verdict.result().with("failed", Value.UNKNOWN));
        if (!mayFail || !rescued || verdict.result().changed()) return verdict;
        prediction.noteUnplanned();
        return Execution.of(Result.unknown("whether it fails, and so whether its rescue runs")
                .changed(true));
    }

    /** Whether the task becomes a user whom only an earlier task of the dry run would create. */
    boolean accountIsToCome() {
        if (!dryRun || !(addressing.account() instanceof Account.Sudo sudo)) return false;
        Host login = new LiveMachine(addressing.connection(), Account.LOGIN, Optional.empty());
        UserEntry account = new UserEntry(sudo.user());
        return login.observe(account).isEmpty()
                && (prediction.openEnded()
                        || prediction.over(login).observe(account).isPresent());
    }

    private Result unknown(String what) {
        return Result.unknown(what).changed(mayChange());
    }

    private boolean steers() {
        return STEERING.contains(task.action().module());
    }

    private boolean mayChange() {
        return steers() || (module.changesHosts() && !task.neverChanges());
    }

    /** The file that the task is about, if that much is known. */
    private Optional<HostPath> destination() {
        try {
            return task.action()
                    .argumentOrDefault("dest")
                    .or(() -> task.action().argumentOrDefault("path"))
                    .map(addressing.task()::value)
                    .filter(value ->
                            value instanceof Value.Text text && text.value().startsWith("/"))
                    .map(value -> HostPath.of(PythonText.str(value)));
        } catch (TemplateException e) {
            return Optional.empty();
        }
    }
}
