package hpcplay.run;

import hpcplay.host.Prediction;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Result;
import hpcplay.module.api.TaskModule;
import hpcplay.playbook.Task;
import hpcplay.template.TemplateException;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A dry run's rules for one task: what it may change, and what stays unknown after it. */
record Uncertainty(Task task, TaskModule module, Prediction prediction) {
    /** These decide which tasks run later, or with which variables. */
    private static final Set<String> STEERING =
            Set.of("include_tasks", "include_role", "include_vars", "meta", "group_by", "add_host");

    /** The result of the task when it cannot be planned, because this is known only after apply. */
    Result unplanned(String what, Evaluation evaluation) {
        if (steers()) prediction.noteLostTrack();
        if (mayChange()) prediction.noteUnplanned();
        if (module.changesHosts()) destination(evaluation).ifPresent(prediction::noteUnknown);
        Result result = unknown(what);
        if (task.action().module().equals("service_facts"))
            return result.directing(new Directive.GatheredFacts(Map.of("services", Value.UNKNOWN)));
        if (!task.action().module().equals("set_fact")) return result;
        Map<String, Value> variables = new LinkedHashMap<>();
        task.action().arguments().keySet().forEach(name -> variables.put(name, Value.UNKNOWN));
        return result.directing(new Directive.SetVariables(variables));
    }

    Result unknown(String what) {
        return Result.unknown(what).changed(mayChange());
    }

    private boolean steers() {
        return STEERING.contains(task.action().module());
    }

    private boolean mayChange() {
        return steers() || (module.changesHosts() && !task.neverChanges());
    }

    /** The file that the task is about, if that much is known. */
    private Optional<HostPath> destination(Evaluation evaluation) {
        try {
            return task.action()
                    .argumentOrDefault("dest")
                    .or(() -> task.action().argumentOrDefault("path"))
                    .map(evaluation::value)
                    .filter(value ->
                            value instanceof Value.Text text && text.value().startsWith("/"))
                    .map(value -> HostPath.of(PythonText.str(value)));
        } catch (TemplateException e) {
            return Optional.empty();
        }
    }
}
