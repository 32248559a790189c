package hpcplay.run;

import hpcplay.module.api.Directive;
import hpcplay.playbook.Keyword;
import hpcplay.playbook.Task;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Takes a task's reports into the run, in host order: variables, facts, inventory, notifications and counts. */
final class Settlement {
    private final Services services;
    private final Batch batch;
    private final Task task;
    private final Precedence precedence;
    private boolean inventoryChanged;

    Settlement(Services services, Batch batch, Task task, Precedence precedence) {
        this.services = services;
        this.batch = batch;
        this.task = task;
        this.precedence = precedence;
    }

    /** With {@code run_once}, one host's report stands for the whole batch. */
    void settle(Map<Member, TaskReport> reports, boolean once, boolean rescued) {
        reports.forEach((member, report) -> {
            List<Member> audience = once ? batch.members() : List.of(member);
            for (Execution execution : report.executions()) {
                execution.result().directives().forEach(directive -> follow(directive, execution, member, audience));
            }
            task.register()
                    .ifPresent(name -> audience.forEach(each ->
                            each.host().assign(Map.of(name, report.summary().registered()))));
            member.notifications().addAll(report.notifications());
            member.debts().taskEnded(report);
            if (!report.summary().succeeded() && !report.ignored()) lose(member, report, audience);
            if (isCounted(report)) member.host().count(Tally.of(report, rescued));
        });
        if (inventoryChanged) services.hosts().rebuild();
    }

    /** An include counts once it has loaded. */
    private boolean isCounted(TaskReport report) {
        if (task.action().module().equals("meta")) return Dispatch.isNotable(report);
        return !task.action().isInclude() || report.summary().status() != Execution.Status.OK;
    }

    private void lose(Member member, TaskReport report, List<Member> audience) {
        if (report.summary().status() == Execution.Status.UNREACHABLE) member.become(Member.Standing.UNREACHABLE);
        // A free host can end the play for another whose task is still running. That failure counts all the same.
        if (!member.isActive() && !member.isLost()) member.host().setDropped(true);
        // The others would go on without the result that they were to share.
        audience.forEach(Member::fail);
        Value failedTask = Values.from(new TreeMap<>(Map.of(
                "name",
                task.name().isEmpty()
                        ? ""
                        : report.turn().title().substring(task.rolePrefix().length()),
                "action",
                task.action().module())));
        for (Member each : audience) {
            each.host().assign(Map.of("ansible_failed_task", failedTask));
            each.host().assign(Map.of("ansible_failed_result", report.summary().registered()));
        }
    }

    private void follow(Directive directive, Execution execution, Member member, List<Member> audience) {
        if (directive instanceof Directive.Warn warning) services.events().accept(new Event.Warning(warning.message()));
        if (!execution.succeeded()) return;
        if (directive instanceof Directive.GatheredFacts gathered) {
            owners(execution, member, audience).forEach(host -> host.addFacts(gathered.facts()));
            remember(gathered, execution.delegate().map(services.hosts()::state).orElse(member.host()));
        } else if (directive instanceof Directive.SetVariables set) {
            owners(execution, member, audience).forEach(host -> host.assign(set.variables()));
        } else if (directive instanceof Directive.CacheVariables cached) {
            owners(execution, member, audience).forEach(host -> host.cache(cached.names()));
        } else if (directive instanceof Directive.IncludeVariables read) {
            owners(execution, member, audience).forEach(host -> host.include(read.variables()));
        } else if (directive instanceof Directive.AddHost added) {
            services.hosts().add(added);
            inventoryChanged = true;
        } else if (directive instanceof Directive.JoinGroup join) {
            services.hosts().join(member.name(), join, task.origin());
            inventoryChanged = true;
        } else if (directive instanceof Directive.Meta meta) {
            steer(meta, member);
        }
    }

    private void remember(Directive.GatheredFacts gathered, HostState source) {
        if (!AbsentFacts.isSetup(task) || task.scope().setting(Keyword.NO_LOG).isPresent()) return;
        services.absentFacts().remember(services.memory(), Addressing.identify(source, precedence), gathered.facts());
    }

    private List<HostState> owners(Execution execution, Member member, List<Member> audience) {
        return execution
                .delegate()
                .filter(delegate -> precedence
                        .on(member.host())
                        .with(execution.bindings())
                        .flag(Keyword.DELEGATE_FACTS)
                        .orElse(false))
                .map(delegate -> List.of(services.hosts().state(delegate)))
                .orElseGet(() -> audience.stream().map(Member::host).toList());
    }

    private void steer(Directive.Meta meta, Member member) {
        switch (meta) {
            case NOOP, FLUSH_HANDLERS -> {} // The walk flushes, because that runs tasks.
            case CLEAR_FACTS -> batch.members().forEach(each -> each.host().clearFacts());
            case END_HOST -> end(member::equals);
            case END_ROLE -> member.setLeavingRole(task.scope().role().isPresent());
            case END_BATCH -> end(Member::isActive);
            case END_PLAY -> {
                end(Member::isActive);
                batch.endPlay();
            }
            case CLEAR_HOST_ERRORS -> {
                end(Member::isLost);
                batch.playHosts().forEach(host -> host.setDropped(false));
            }
            case RESET_CONNECTION -> {
                member.host().lookout().sweep();
                Evaluation evaluation = precedence.on(member.host());
                new Addressing(member.name(), evaluation, evaluation, services)
                        .connection()
                        .close();
            }
        }
    }

    private void end(Predicate<Member> which) {
        for (Member member : batch.members().stream().filter(which).toList()) {
            if (member.isActive()) member.debts().waive();
            member.become(Member.Standing.ENDED);
        }
    }
}
