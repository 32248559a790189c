package hpcplay.run;

import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Result;
import hpcplay.playbook.Keyword;
import hpcplay.playbook.Loop;
import hpcplay.playbook.Task;
import hpcplay.source.InputException;
import hpcplay.template.TemplateException;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs one task on one host, on that host's thread. It changes nothing of the run: it only reports. */
final class TaskRun {
    private final Assignment assignment;
    private final Task task;
    private final HostState host;
    private final Attempts attempts;
    private final List<Execution> items = new ArrayList<>();

    TaskRun(Assignment assignment) {
        this.assignment = assignment;
        this.task = assignment.task();
        this.host = assignment.host();
        this.attempts = new Attempts(assignment);
    }

    TaskReport run() {
        host.lookout().catchUp();
        host.rehearsed().remove(task);
        try {
            Evaluation evaluation = attempts.connected(assignment.precedence().on(host));
            Execution summary = task.loop()
                    .map(loop -> loop(loop, evaluation))
                    .orElseGet(() -> discreet(doubted(attempts.run(evaluation, Map.of(), List.of())), evaluation));
            return report(
                    summary,
                    items.isEmpty()
                            ? evaluation
                            : evaluation.with(items.get(items.size() - 1).bindings()));
        } catch (TemplateException | InputException e) {
            return TaskReport.failure(assignment.turn(), host.name(), task.origin(), String.valueOf(e.getMessage()));
        }
    }

    private Execution loop(Loop loop, Evaluation evaluation) {
        try {
            return LoopItems.of(loop, task, spec(), mayFeedSecret(loop) ? evaluation.forSecret() : evaluation)
                    .map(found -> eachItem(found, evaluation))
                    .orElseGet(() -> unlessSkipped(attempts.unplanned(evaluation, "its loop's items"), evaluation));
        } catch (TemplateException | InputException e) {
            return discreet(unlessSkipped(doubted(Attempts.failed(e)), evaluation), evaluation);
        }
    }

    private ModuleSpec spec() {
        return assignment.services().modules().get(task.action().module()).spec();
    }

    /** Whether the loop's items may become a secret, in which case the place where they are written holds one. */
    private boolean mayFeedSecret(Loop loop) {
        boolean secret = task.scope()
                        .setting(Keyword.NO_LOG)
                        .filter(node -> !node.value().equals(Value.FALSE))
                        .isPresent()
                || Stream.concat(Stream.of(task.action()), task.action().defaults().stream())
                        .flatMap(part -> part.arguments().keySet().stream())
                        .anyMatch(name -> TaskArguments.mayBeSecret(name, task, spec()));
        if (secret && !(loop.source().value() instanceof Value.Template)) {
            assignment
                    .services()
                    .loader()
                    .documents()
                    .inputs()
                    .secretAt(loop.source().origin());
        }
        return secret;
    }

    /** A loop that cannot be evaluated does not matter if the task's condition is false anyway. */
    private Execution unlessSkipped(Execution execution, Evaluation evaluation) {
        try {
            boolean skipped = evaluation.all(task.scope().conditions()).equals(Value.FALSE);
            return skipped ? attempts.prevented(evaluation).orElse(execution) : execution;
        } catch (TemplateException needsTheItem) {
            return execution;
        }
    }

    private Execution eachItem(LoopItems loop, Evaluation evaluation) {
        Optional<Duration> pause = loop.loop().control().get("pause").flatMap(evaluation::seconds);
        Interruption interruption = assignment.services().interruption();
        Map<String, Value> carried = new LinkedHashMap<>();
        for (int index = 0; index < loop.items().size(); index++) {
            if (index > 0 && pause.isPresent()) {
                interruption.pause(pause.get());
                host.lookout().sweep();
            }
            // The item that an interruption keeps from running is reported as such, and is the last.
            boolean last = interruption.isRequested();
            Map<String, Value> bindings = loop.bindings(index);
            Map<String, Value> visible = new LinkedHashMap<>(carried);
            visible.putAll(bindings);
            Execution item = doubted(attempts.run(evaluation, visible, loop.bindingsFrom(index + 1)))
                    .forItem(bindings, loop.label(index, evaluation));
            items.add(task.scope().setting(Keyword.NO_LOG).isEmpty() ? item : discreet(item, evaluation.with(visible)));
            carried.putAll(attempts.variablesFrom(items.get(index)));
            if (last
                    || (item.status() == Execution.Status.UNREACHABLE
                            && item.delegate().isEmpty())) break;
        }
        return Execution.of(summary());
    }

    private Result summary() {
        Result summary = Result.ok()
                .with("results", items.stream().map(Execution::registered).toList())
                .changed(items.stream().anyMatch(item -> item.result().changed()));
        if (items.isEmpty()) return summary.with("skipped", true).with("skipped_reason", "No items in the list");
        if (items.stream().allMatch(item -> item.result().skipped()))
            return summary.with("skipped", true).with("msg", "All items skipped");
        summary = summary.with("skipped", false);
        if (items.stream().allMatch(Execution::succeeded)) return summary.with("msg", "All items completed");
        boolean unreachable = items.stream().anyMatch(item -> item.status() == Execution.Status.UNREACHABLE);
        return summary.with(unreachable ? "unreachable" : "failed", true).with("msg", "One or more items failed");
    }

    /** Once a dry run has lost track of a host, a failure may be its own and not the real run's. */
    private Execution doubted(Execution execution) {
        if (execution.status() != Execution.Status.FAILED || !host.prediction().lostTrack()) return execution;
        String message = execution.result().get("msg").map(PythonText::str).orElse("");
        return execution.with(
                Result.unknown("whether it fails (" + message + ")").changed(true));
    }

    private Execution discreet(Execution execution, Evaluation evaluation) {
        return evaluation.flag(Keyword.NO_LOG).orElse(false) ? Secrecy.hidden(execution) : execution;
    }

    private TaskReport report(Execution summary, Evaluation evaluation) {
        Set<String> notifications = new LinkedHashSet<>();
        for (Execution execution : items.isEmpty() ? List.of(summary) : items) {
            // As in Ansible, one changed item makes every item of the loop notify.
            if (summary.succeeded()
                    && summary.result().changed()
                    && (execution.result().changed() || !execution.result().skipped())) {
                notifications.addAll(Notifications.of(evaluation.with(execution.bindings())));
            }
        }
        return new TaskReport(
                assignment.turn(),
                host.name(),
                task.origin(),
                summary,
                List.copyOf(items),
                policy(summary, evaluation),
                List.copyOf(notifications),
                List.of());
    }

    /** A skipped task's keywords may rest on what its condition guards, so they are not evaluated. */
    private TaskReport.Policy policy(Execution summary, Evaluation evaluation) {
        if (summary.result().skipped() && summary.differences().isEmpty()) return TaskReport.Policy.plain(false);
        boolean ignored = !summary.succeeded() && isIgnored(summary, evaluation);
        boolean tolerant = isWritten(Keyword.IGNORE_ERRORS, true) || task.neverFails();
        return new TaskReport.Policy(
                ignored,
                assignment.rescued(),
                evaluation
                        .flag(Keyword.DIFF)
                        .orElse(assignment.services().options().diff()),
                tolerant,
                isWritten(Keyword.CHECK_MODE, false) && !summary.result().changed(),
                attempts.retries(evaluation),
                attempts.delay(evaluation).toSeconds());
    }

    /** A loop's failure is ignored only if each item that failed says so. */
    private boolean isIgnored(Execution summary, Evaluation evaluation) {
        Keyword keyword =
                summary.status() == Execution.Status.UNREACHABLE ? Keyword.IGNORE_UNREACHABLE : Keyword.IGNORE_ERRORS;
        return (items.isEmpty() ? List.of(summary) : items)
                .stream()
                        .filter(execution -> execution.status() == summary.status())
                        .allMatch(execution -> evaluation
                                .with(execution.bindings())
                                .flag(keyword)
                                .orElse(false));
    }

    private boolean isWritten(Keyword keyword, boolean value) {
        return task.scope()
                .setting(keyword)
                .filter(node -> node.value().equals(Value.of(value)))
                .isPresent();
    }
}
