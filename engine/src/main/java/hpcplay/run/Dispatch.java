package hpcplay.run;

import hpcplay.module.api.ModuleSpec;
import hpcplay.playbook.Keyword;
import hpcplay.playbook.Task;
import hpcplay.source.InputException;
import hpcplay.source.Warnings;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs one task on many hosts at once, and waits for them all. */
record Dispatch(Services services, Batch batch) {

    /** Gives the reports in host order. {@code rescued} tells that a block around the task catches failures. */
    Map<Member, TaskReport> run(
            Task task, List<Member> members, Optional<String> handler, boolean rescued, Agenda agenda) {
        services.interruption().check();
        Precedence precedence = new Precedence(services, batch, task.scope());
        Manner manner = manner(task, precedence, members.get(0));
        boolean silent = task.action().module().equals("meta");
        Turn turn = new Turn(services.turns().incrementAndGet(), manner.title(), handler);
        Function<Member, CompletableFuture<Optional<TaskReport>>> start = member -> start(new Assignment(
                services, precedence, task, turn, member.host(), Optional.of(member.debts()), rescued, agenda));
        Map<Member, TaskReport> reports = new LinkedHashMap<>();
        boolean inStep = batch.freePace().isEmpty();
        if (inStep) {
            List<Member> workers = manner.once() ? members.subList(0, 1) : members;
            if (!silent) announce(turn, task, workers);
            startAll(workers, manner.throttle(), start)
                    .forEach((member, running) ->
                            running.join().ifPresent(ended -> reports.put(member, told(ended, member, silent))));
        } else {
            Member member = members.get(0);
            warnOfWhatNeedsHostsInStep(task, manner);
            batch.freePace()
                    .get()
                    .await(task, manner.throttle(), () -> start.apply(member))
                    .ifPresent(ended -> {
                        // The title comes with the result, as other hosts' results may have come in between.
                        if (!silent) announce(turn, task, members);
                        reports.put(member, told(ended, member, silent));
                    });
        }
        new Settlement(services, batch, task, precedence).settle(reports, inStep && manner.once(), rescued);
        services.interruption().check();
        if (task.scope().setting(Keyword.NOTIFY).isPresent())
            services.arrears()
                    .resumeAt(turn, members.stream().filter(Member::isActive).toList(), new Handlers(services, batch));
        if (inStep
                && reports.keySet().stream().anyMatch(Member::isLost)
                && (manner.fatal() || tooManyFailed(precedence))) {
            batch.members().forEach(Member::fail);
        }
        return reports;
    }

    private static <T> Map<Member, CompletableFuture<T>> startAll(
            List<Member> members, int atOnce, Function<Member, CompletableFuture<T>> start) {
        Semaphore slots = new Semaphore(atOnce);
        Map<Member, CompletableFuture<T>> running = new LinkedHashMap<>();
        for (Member member : members) {
            slots.acquireUninterruptibly();
            running.put(member, start.apply(member).whenComplete((report, failure) -> slots.release()));
        }
        return running;
    }

    /** There is no report if the run is interrupted before the host's turn comes. */
    private CompletableFuture<Optional<TaskReport>> start(Assignment assignment) {
        Supplier<Optional<TaskReport>> work = () -> services.interruption().isRequested()
                ? Optional.empty()
                : Optional.of(services.vigil()
                        .during(assignment.turn(), assignment.host().name(), () -> measured(assignment)));
        return CompletableFuture.supplyAsync(work, services.threads())
                .exceptionally(failure -> Optional.of(crashed(assignment, failure)));
    }

    private TaskReport measured(Assignment assignment) {
        return new Stopwatch(
                        services.events(), assignment.turn(), assignment.task().origin())
                .time(assignment.host().name(), () -> new TaskRun(assignment).run());
    }

    private void announce(Turn turn, Task task, List<Member> members) {
        List<String> hosts = members.stream().map(Member::name).toList();
        services.events()
                .accept(new Event.TaskStarted(
                        turn, task.origin(), hosts, batch.freePace().isEmpty()));
    }

    private TaskReport told(TaskReport ended, Member member, boolean silent) {
        TaskReport report = new Handlers(services, batch).checked(ended, member);
        services.journal().ended(report);
        if (!silent || isNotable(report)) services.events().accept(new Event.TaskEnded(report));
        return report;
    }

    private void warnOfWhatNeedsHostsInStep(Task task, Manner manner) {
        Warnings warnings = services.loader().documents().warnings();
        String problem = " has no effect when hosts do not wait for each other; use 'strategy: linear'";
        if (manner.once() && !task.action().module().equals("meta")) {
            warnings.warn(task.origin(), "this runs for every host, as running once" + problem);
        }
        task.scope()
                .setting(Keyword.ANY_ERRORS_FATAL)
                .filter(setting -> manner.fatal())
                .ifPresent(setting -> warnings.warn(setting.origin(), "'any_errors_fatal'" + problem));
        batch.play()
                .setting("max_fail_percentage")
                .ifPresent(setting -> warnings.warn(setting.origin(), "'max_fail_percentage'" + problem));
    }

    /** {@code meta} is shown and counted only if it fails, or if a dry run cannot tell what it does. */
    static boolean isNotable(TaskReport report) {
        return !report.summary().succeeded() || report.summary().status() == Execution.Status.UNKNOWN;
    }

    /** The keywords that concern all hosts, as the first host evaluates them. */
    private record Manner(String title, boolean once, int throttle, boolean fatal) {}

    private Manner manner(Task task, Precedence precedence, Member first) {
        Evaluation evaluation;
        try {
            evaluation = precedence.on(first.host());
        } catch (InputException e) {
            // A file of variables is wrong for this host, which its own run of the task will report.
            evaluation = precedence.withoutHost();
        }
        return new Manner(
                task.title(evaluation::title),
                concernsAllHosts(task, evaluation)
                        || evaluation.flag(Keyword.RUN_ONCE).orElse(false),
                task.scope()
                        .setting(Keyword.THROTTLE)
                        .flatMap(evaluation::number)
                        .filter(limit -> limit > 0 && limit < Integer.MAX_VALUE)
                        .map(Long::intValue)
                        .orElse(Integer.MAX_VALUE),
                evaluation.flag(Keyword.ANY_ERRORS_FATAL).orElse(false));
    }

    /** These run on the first host alone, so only its condition counts. */
    private static boolean concernsAllHosts(Task task, Evaluation evaluation) {
        if (!task.action().module().equals("meta"))
            return List.of("add_host", "pause").contains(task.action().module());
        return task.action()
                .argument(ModuleSpec.FREE_FORM)
                .map(evaluation::title)
                .filter(List.of("clear_facts", "clear_host_errors", "end_batch", "end_play")::contains)
                .isPresent();
    }

    private boolean tooManyFailed(Precedence precedence) {
        long lost = batch.members().stream().filter(Member::isLost).count();
        return batch.play()
                .setting("max_fail_percentage")
                .flatMap(precedence.withoutHost()::number)
                .filter(percentage -> lost * 100 > percentage * batch.members().size())
                .isPresent();
    }

    /** A fault of our own fails this host; the others must still finish and be reported. Its message may quote a secret. */
    private static TaskReport crashed(Assignment assignment, Throwable failure) {
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        String place = Arrays.stream(cause.getStackTrace())
                .map(Object::toString)
                .filter(frame -> frame.startsWith("hpcplay."))
                .findFirst()
                .orElse("");
        return TaskReport.failure(
                assignment.turn(),
                assignment.host().name(),
                assignment.task().origin(),
                "internal error: " + cause.getClass().getName() + " at " + place);
    }
}
