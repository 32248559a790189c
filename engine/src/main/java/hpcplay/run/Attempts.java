package hpcplay.run;

import hpcplay.module.api.Directive;
import hpcplay.module.api.Result;
import hpcplay.playbook.Keyword;
import hpcplay.playbook.Task;
import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.template.TemplateException;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a task once on one host, or for one item of its loop: its condition, delegation, verdict and retries. */
final class Attempts {
    private static final long DEFAULT_RETRIES = 3;
    private static final Duration DEFAULT_DELAY = Duration.ofSeconds(5);

    private final Assignment assignment;
    private final Services services;
    private final Task task;

    Attempts(Assignment assignment) {
        this.assignment = assignment;
        this.services = assignment.services();
        this.task = assignment.task();
    }

    /**
     * @param bindings the variables of the loop, and those that its earlier items have set
     * @param laterItems the variables of each item that the loop has yet to do
     */
    Execution run(Evaluation variables, Map<String, Value> bindings, List<Map<String, Value>> laterItems) {
        Evaluation evaluation = bindings.isEmpty() ? variables : connected(variables.with(bindings));
        try {
            services.interruption().check();
            Optional<Execution> prevented = prevented(evaluation);
            if (prevented.isPresent()) return prevented.get();
            Optional<Value> delegate = evaluation.setting(Keyword.DELEGATE_TO).map(Values::reveal);
            if (delegate.filter(Values::containsUnknown).isPresent()) return unplanned(evaluation, "its delegate");
            Optional<String> other = delegate.map(PythonText::str).filter(name -> !name.isEmpty());
            Addressing addressing = other.map(name -> new Addressing(
                                    name,
                                    assignment
                                            .precedence()
                                            .on(services.hosts().state(name))
                                            .with(bindings),
                                    evaluation,
                                    services)
                            .disclosed())
                    .orElseGet(() -> direct(evaluation));
            Execution last = repeat(addressing, laterItems);
            return new Execution(last.result(), last.differences(), other, Map.of(), Value.NONE);
        } catch (TemplateException | InputException | Interruption.Stopped e) {
            return failed(e);
        }
    }

    /** Adds the variables that tell how the task's own host is reached. */
    Evaluation connected(Evaluation evaluation) {
        return direct(evaluation).disclosed().task();
    }

    private Addressing direct(Evaluation evaluation) {
        return new Addressing(assignment.host().name(), evaluation, evaluation, services);
    }

    Execution unplanned(Evaluation evaluation, String what) {
        return Execution.of(new ModuleCall(assignment, direct(evaluation), List.of()).unplanned(what));
    }

    /** The task's end, if one of its conditions is false, or else if one is unknown. */
    Optional<Execution> prevented(Evaluation evaluation) {
        boolean unknown = false;
        for (Node condition : task.scope().conditions()) {
            Value holds = evaluation.all(List.of(condition));
            if (holds.equals(Value.FALSE)) return Optional.of(skipped(condition.value()));
            unknown |= holds instanceof Value.Unknown;
        }
        return unknown ? Optional.of(unplanned(evaluation, "its condition")) : Optional.empty();
    }

    private static Execution skipped(Value condition) {
        return Execution.of(Result.ok()
                .with("skipped", true)
                .with("skip_reason", "Conditional result was False")
                .with(
                        "false_condition",
                        condition instanceof Value.Template template ? Value.of(template.source()) : condition));
    }

    static Execution failed(RuntimeException cause) {
        return Execution.of(Result.mistake(cause));
    }

    long retries(Evaluation evaluation) {
        return task.retries().flatMap(evaluation::number).orElse(task.until().isEmpty() ? 0 : DEFAULT_RETRIES);
    }

    Duration delay(Evaluation evaluation) {
        return task.delay().flatMap(evaluation::seconds).orElse(DEFAULT_DELAY);
    }

    private Execution repeat(Addressing addressing, List<Map<String, Value>> laterItems) {
        Evaluation evaluation = addressing.task();
        long retries = retries(evaluation);
        for (long attempt = 1; ; attempt++) {
            ModuleCall call = new ModuleCall(assignment, addressing, laterItems);
            Execution raw = call.run();
            Execution execution = call.judged(
                    judged(retries > 0 ? raw.with(raw.result().with("attempts", attempt)) : raw, evaluation));
            if (retries <= 0 || isFinal(execution, evaluation)) return execution;
            // Ansible reports the retries here, not the attempts.
            if (attempt > retries)
                return execution.with(
                        execution.result().with("attempts", retries).failed(true));
            services.events().accept(new Event.Retrying(assignment.host().name(), retries - attempt + 1));
            services.interruption().pause(delay(evaluation));
            services.interruption().check();
        }
    }

    private boolean isFinal(Execution execution, Evaluation evaluation) {
        if (!hasVerdict(execution)) return true;
        if (task.until().isEmpty()) return execution.succeeded();
        return !seeing(execution, evaluation).all(task.until()).equals(Value.FALSE);
    }

    /** Applies {@code changed_when}, and then {@code failed_when}. A mistake in one keeps what the module did. */
    private Execution judged(Execution call, Evaluation evaluation) {
        if (!hasVerdict(call)) return call;
        try {
            return applyFailedWhen(applyChangedWhen(call, evaluation), evaluation);
        } catch (TemplateException e) {
            return call.with(call.result().failed(true).with("msg", String.valueOf(e.getMessage())));
        }
    }

    private Execution applyChangedWhen(Execution execution, Evaluation evaluation) {
        if (task.changedWhen().isEmpty()) return execution;
        Value changed = seeing(execution, evaluation).all(task.changedWhen());
        Result result = execution.result().changed(!changed.equals(Value.FALSE));
        return execution.with(
                changed instanceof Value.Unknown
                        ? result.with(Result.UNKNOWN_FIELD, "whether it changes anything")
                        : result);
    }

    private Execution applyFailedWhen(Execution execution, Evaluation evaluation) {
        if (task.failedWhen().isEmpty()) return execution;
        boolean failed = seeing(execution, evaluation).all(task.failedWhen()).equals(Value.TRUE);
        return execution.with(execution.result().failed(failed).with("failed_when_result", failed));
    }

    private static boolean hasVerdict(Execution execution) {
        return switch (execution.status()) {
            case OK, CHANGED, FAILED -> true;
            case SKIPPED, UNKNOWN, UNREACHABLE -> false;
        };
    }

    private Evaluation seeing(Execution execution, Evaluation evaluation) {
        return evaluation.with(variablesFrom(execution));
    }

    /** What the task has set, for its own conditions and later items to see before the run has taken it over. */
    Map<String, Value> variablesFrom(Execution execution) {
        Map<String, Value> variables = new LinkedHashMap<>();
        for (Directive directive : execution.result().directives()) {
            if (directive instanceof Directive.SetVariables set) variables.putAll(set.variables());
            if (directive instanceof Directive.IncludeVariables read) variables.putAll(read.variables());
        }
        task.register().ifPresent(name -> variables.put(name, execution.registered()));
        return variables;
    }
}
