package hpcplay.history.script;

import static java.util.stream.Collectors.joining;

import hpcplay.history.RunRecord;
import hpcplay.history.RunStep;
import hpcplay.history.Summary;
import hpcplay.history.TaskEnd;
import hpcplay.host.Identity;
import hpcplay.report.Screen;
import hpcplay.run.TaskReport;
import hpcplay.run.Turn;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** One host's steps as a POSIX shell script that needs no hpcplay. */
final class HostScript {
    private final RunRecord record;
    private final String host;
    private final List<RunStep> steps;
    private final Guards guards;
    private final StringBuilder body = new StringBuilder();
    private final Set<String> routines = new LinkedHashSet<>();
    private final Set<String> foreignRoutines = new LinkedHashSet<>();
    private final Set<String> users = new TreeSet<>();
    private final Map<String, String> needs = new LinkedHashMap<>();
    private Optional<Identity.Answer> identity = Optional.empty();

    /** The steps are those that were made on this host, in order. */
    HostScript(RunRecord record, String host, List<RunStep> steps) {
        this.record = record;
        this.host = host;
        this.steps = lastAttempts(steps);
        this.guards = new Guards(
                record,
                this.steps.stream().filter(step -> leftOut(step).isEmpty()).toList());
    }

    String text() {
        Map<Integer, List<Runnable>> tasks = new TreeMap<>();
        steps.forEach(step -> partsOf(step.turn(), tasks).add(() -> step(step)));
        for (TaskEnd task : record.tasks()) {
            task.unknown().stream()
                    .filter(part -> part.host().equals(host))
                    .limit(1)
                    .forEach(part -> partsOf(task.turn(), tasks)
                            .add(() -> stop("the dry run could not plan it; known after apply: " + part.what())));
        }
        tasks.values().forEach(parts -> parts.forEach(Runnable::run));
        return header() + Resources.text("prelude.sh") + functions() + checks() + body + ending();
    }

    private List<Runnable> partsOf(Turn turn, Map<Integer, List<Runnable>> tasks) {
        return tasks.computeIfAbsent(
                turn.number(),
                number -> new ArrayList<>(List.of(() -> {
                    body.append('\n').append(comment((turn.handler().isPresent() ? "Handler: " : "") + turn.title()));
                    line(Shell.script("task={}", Screen.printable(turn.title())));
                })));
    }

    /** A task that was tried again has a step for each attempt. */
    private List<RunStep> lastAttempts(List<RunStep> all) {
        Map<Object, RunStep> last = new LinkedHashMap<>();
        for (RunStep step : all) {
            boolean retried = record.taskOf(step)
                    .filter(task -> task.policy().retries() > 0)
                    .isPresent();
            last.put(
                    retried
                            ? List.of(step.turn(), step.owner(), step.script(), step.secretScript(), step.input())
                            : step.id(),
                    step);
        }
        return List.copyOf(last.values());
    }

    private Optional<String> leftOut(RunStep step) {
        Optional<TaskEnd> task = record.taskOf(step);
        boolean fatal = step.kind() == RunStep.Kind.ARBITRARY
                && task.filter(end -> end.failed() && !end.policy().ignored()).isPresent()
                && record.status(step).filter(status -> status != 0).isPresent();
        if (record.fate(step) == RunRecord.Fate.FAILED || fatal) return Optional.of("it failed in the run");
        boolean onlyReads = task.filter(end -> end.policy().readsOnly()).isPresent()
                || (record.changedNothing(step)
                        && !new StepText(record, step).needs().isEmpty());
        return step.kind() == RunStep.Kind.ARBITRARY && onlyReads
                ? Optional.of("it changed nothing")
                : Optional.empty();
    }

    private void step(RunStep step) {
        if (leftOut(step).isPresent()) {
            body.append(comment("Left out, because " + leftOut(step).get()
                    + (step.file().isPresent() ? ": " + step.subject() : ".")));
        } else if (step.script().isEmpty() && step.secretScript().isEmpty()) {
            stop(
                    step.file().isPresent()
                            ? "the content of " + step.subject() + " is known after apply"
                            : "its arguments hold a secret; do it by hand, and remove this line");
        } else {
            StepText text = new StepText(record, step);
            enter(record.place(step).identity());
            text.needs()
                    .forEach(name -> needs.putIfAbsent(
                            name,
                            step.file()
                                    .map(file -> "the content of " + file.path())
                                    .orElse("for the task '" + step.turn().title() + "'")));
            foreignRoutines.addAll(text.foreignRoutines());
            line(Shell.script("step={}", step.id()));
            if (step.kind() == RunStep.Kind.REBOOT)
                guarded(Optional.of(Shell.of("reboot_is_due")), step, text, Optional.of(Shell.of("await_reboot")));
            else
                guarded(
                        guards.of(step),
                        step,
                        text,
                        Optional.of(Shell.of("made"))
                                .filter(mark -> step.kind() != RunStep.Kind.ARBITRARY
                                        || step.turn().handler().isPresent()));
        }
    }

    private void guarded(Optional<Shell> guard, RunStep step, StepText text, Optional<Shell> after) {
        StepText.Text work = text.text();
        Shell command = accepting(work.command(), step);
        Optional<TaskReport.Policy> retry = record.taskOf(step)
                .map(TaskEnd::policy)
                .filter(policy -> policy.retries() > 0 && step.kind() == RunStep.Kind.ARBITRARY);
        Shell run = retry.map(policy -> Shell.script(
                        "attempt=0\nuntil {}; do retry {} {}; done", command, policy.retries(), policy.delaySeconds()))
                .orElse(Shell.script("{} || failed", command));
        guard.ifPresent(test -> line(Shell.script("if {}; then", test)));
        line(guard.isPresent() ? Shell.stored(StepText.indent(run.body()), run.routines()) : run);
        body.append(work.document());
        after.ifPresent(mark -> line(Shell.script("  {}", mark)));
        if (guard.isPresent()) line(Shell.script("fi"));
    }

    /** A user's command may end as it did in the run. One that changed nothing, or whose task allows it, may end anyhow. */
    private Shell accepting(Shell command, RunStep step) {
        if (step.kind() != RunStep.Kind.ARBITRARY) return command;
        Optional<TaskReport.Policy> policy = record.taskOf(step).map(TaskEnd::policy);
        boolean lenient = policy.filter(rules ->
                        rules.retries() == 0 && (rules.tolerant() || rules.ignored() || record.changedNothing(step)))
                .isPresent();
        if (lenient) return Shell.script("{} || accept any", command);
        return record.status(step)
                .filter(status -> status != 0)
                .map(status -> Shell.script("{} || accept {}", command, status))
                .orElse(command);
    }

    /** Renderings rely on the umask that they were planned under, and commands on their directory. */
    private void enter(Identity.Answer next) {
        users.add(next.user());
        if (identity.filter(now ->
                        now.umask().equals(next.umask()) && now.directory().equals(next.directory()))
                .isEmpty()) {
            line(Shell.of("work_in", next.directory(), next.umask()));
        }
        identity = Optional.of(next);
    }

    private void stop(String reason) {
        line(Shell.of("cannot", Screen.printable(reason)));
    }

    private void line(Shell shell) {
        routines.addAll(shell.routines());
        body.append(shell.body()).append('\n');
    }

    private String header() {
        Summary run = record.summary();
        StringBuilder text = new StringBuilder("#!/bin/sh\n")
                .append(comment("What run %s %s on %s (script format 1)."
                        .formatted(run.id(), run.dryRun() ? "would have done" : "did", host)))
                .append(comment(
                        run.rollbackOf().isPresent()
                                ? "It was a " + run.subject() + "."
                                : run.invocation().commandLine()))
                .append("#\n# Run it as root on a host in the same starting state: sh SCRIPT [--any-host]\n");
        if (!needs.isEmpty()) text.append("# It needs these files, in 'secrets' beside it or in $HPCPLAY_SECRETS:\n");
        needs.forEach((name, purpose) -> text.append(comment("  " + name + ": " + purpose)));
        return text.toString();
    }

    private String functions() {
        String own = routines.stream().map(routine -> "\n" + routine + "\n").collect(joining());
        return foreignRoutines.isEmpty()
                ? own
                : own + "\n"
                        + Shell.script("routines={}", String.join("\n", foreignRoutines))
                                .body() + "\n";
    }

    private String checks() {
        List<Shell> checks = new ArrayList<>();
        checks.add(Shell.script("\nbegin {} \"$@\"", record.summary().id()));
        identity.ifPresent(last -> checks.add(Shell.of("require_host", last.hostname())));
        users.forEach(user -> checks.add(Shell.of("require_user", user)));
        if (!needs.isEmpty()) checks.add(Shell.of("require_files").args(needs.keySet()));
        return Shell.lines(checks).body() + "\n";
    }

    private String ending() {
        boolean whole = record.summary().status().isPresent()
                && !record.summary().lostHosts().contains(host);
        return "\n"
                + Shell.of(
                                "say",
                                whole
                                        ? "finished"
                                        : "finished, as far as the run came: it failed or was cut short on this host")
                        .body()
                + "\n";
    }

    private static String comment(String text) {
        // A comment that starts with this word would be an order to the linter.
        return "# " + Screen.printable(text).replace("\n", " ").replaceFirst("^\\s*shellcheck", "'shellcheck'") + "\n";
    }
}
