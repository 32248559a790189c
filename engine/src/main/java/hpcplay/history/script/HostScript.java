package hpcplay.history.script;

import static java.util.stream.Collectors.joining;

import hpcplay.history.Acceptance;
import hpcplay.history.RunRecord;
import hpcplay.history.RunStep;
import hpcplay.history.Summary;
import hpcplay.history.TaskEnd;
import hpcplay.host.Identity;
import hpcplay.report.Screen;
import hpcplay.run.Turn;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.HashSet;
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
    private final Selection selection;
    private final Guards guards;
    private final Set<List<Object>> attempted = new HashSet<>();
    private final StringBuilder body = new StringBuilder();
    private final Set<String> routines = new LinkedHashSet<>();
    private final Set<String> foreignRoutines = new LinkedHashSet<>();
    private final Set<String> users = new TreeSet<>();
    private final Map<String, String> needs = new LinkedHashMap<>();
    private Optional<Identity.Answer> identity = Optional.empty();
    private Optional<String> firstName = Optional.empty();

    /** The steps are those that were made on this host, in order. */
    HostScript(RunRecord record, String host, List<RunStep> steps) {
        this.record = record;
        this.host = host;
        this.selection = new Selection(record);
        this.steps = selection.withoutFailedAttempts(steps);
        this.guards = new Guards(
                record,
                this.steps.stream()
                        .filter(step -> selection.leftOut(step).isEmpty())
                        .toList());
    }

    String text() {
        Map<Integer, List<Runnable>> tasks = new TreeMap<>();
        steps.forEach(step -> partsOf(step.turn(), tasks).add(() -> step(step)));
        for (TaskEnd task : record.tasks()) {
            task.unknown().stream()
                    .filter(part -> part.host().equals(host))
                    .limit(1)
                    .forEach(part -> partsOf(task.turn(), tasks)
                            .add(1, () -> stop("the dry run could not plan it; known after apply: " + part.what())));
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

    private void step(RunStep step) {
        Optional<String> leftOut = selection.leftOut(step);
        if (leftOut.isPresent()) {
            body.append(comment(
                    "Left out, because " + leftOut.get() + (step.file().isPresent() ? ": " + step.subject() : ".")));
        } else if (step.script().isEmpty() && step.secretScript().isEmpty()) {
            stop(
                    step.file().isPresent()
                            ? "the content of " + step.subject() + " is known after apply"
                            : "its arguments hold a secret; do it by hand, and remove this line");
        } else {
            enter(record.place(step).identity());
            String purpose = step.file()
                    .map(file -> "the content of " + file.path())
                    .orElse("for the task '" + step.turn().title() + "'");
            step.supplied().forEach(name -> needs.putIfAbsent(name, purpose));
            line(Shell.script("step={}", step.id()));
            guarded(step, guards.of(step));
        }
    }

    private void guarded(RunStep step, Optional<Guards.Guard> guard) {
        StepText text = new StepText(record, step);
        foreignRoutines.addAll(text.foreignRoutines());
        StepText.Text work = text.text();
        Acceptance acceptance = Acceptance.of(step, record);
        Shell run = Shell.script("{} || failed", acceptance.around(work.command()));
        if (acceptance.retries() > 0) {
            if (!attempted.add(Selection.attemptKey(step))) {
                body.append(comment("The run tried again here, until a condition held that this script cannot test."));
                line(Shell.of("sleep").arg(acceptance.delaySeconds()));
            }
            run = Shell.script(
                    "attempt=0\nuntil {}; do retry {} {}; done",
                    acceptance.around(work.command()),
                    acceptance.retries(),
                    acceptance.delaySeconds());
        }
        guard.ifPresent(present -> line(Shell.script("if {}; then", present.test())));
        guard.flatMap(Guards.Guard::opening).ifPresent(opening -> line(Shell.script("  {}", opening)));
        line(guard.isPresent() ? StepText.indented(run) : run);
        body.append(work.document());
        guard.flatMap(Guards.Guard::note).ifPresent(note -> line(Shell.script("  {}", note)));
        if (guard.isPresent()) line(Shell.script("fi"));
    }

    /** Renderings rely on the umask that they were planned under, and commands on their directory. */
    private void enter(Identity.Answer next) {
        if (firstName.isEmpty()) firstName = Optional.of(next.hostname());
        users.add(next.user());
        if (identity.filter(now ->
                        now.umask().equals(next.umask()) && now.directory().equals(next.directory()))
                .isEmpty()) {
            line(Shell.of("work_in", next.directory(), next.umask()));
        }
        if (!identity.map(Identity.Answer::user).orElse("root").equals(next.user()))
            line(Shell.script("account={}", next.user()));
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
        firstName.ifPresent(name -> checks.add(Shell.of("require_host", name)));
        users.forEach(user -> checks.add(Shell.of("require_user", user)));
        if (!needs.isEmpty()) checks.add(Shell.of("require_files").args(needs.keySet()));
        return Shell.lines(checks).body() + "\n";
    }

    private String ending() {
        boolean whole = record.summary().status().isPresent()
                && !record.summary().lostHosts().contains(host);
        List<Shell> lines = new ArrayList<>();
        guards.writesBeforeCommands().stream()
                .map(step -> Shell.script("{} {}", record.place(step).identity().user(), step.subject()))
                .distinct()
                .reduce((list, path) -> Shell.script("{} \\\n  {}", list, path))
                .ifPresent(paths -> lines.add(Shell.script("remember {}", paths)));
        lines.add(
                whole
                        ? Shell.of("say", "finished")
                        : Shell.of("stop", "this is as far as the run came: it failed here, or was cut short"));
        return "\n" + Shell.lines(lines).body() + "\n";
    }

    private static String comment(String text) {
        // A comment that starts with this word would be an order to the linter.
        return "# " + Screen.printable(text).replace("\n", " ").replaceFirst("^\\s*shellcheck", "'shellcheck'") + "\n";
    }
}
