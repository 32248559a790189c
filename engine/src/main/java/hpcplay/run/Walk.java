package hpcplay.run;

import static java.util.Objects.requireNonNull;

import hpcplay.module.api.Directive;
import hpcplay.playbook.Item;
import hpcplay.playbook.Task;
import hpcplay.source.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Takes a set of hosts through a task tree, in step. Blocks, includes and handlers narrow the set and recurse.
 *
 * @param rescued whether a block around these tasks catches failures
 * @param handler the handler that they run for, if any; tags do not select such tasks
 * @param later what comes after these tasks
 */
record Walk(Services services, Batch batch, boolean rescued, Optional<String> handler, Agenda later) {

    void items(List<? extends Item> items, List<Member> members) {
        for (int i = 0; i < items.size(); i++) {
            Item item = items.get(i);
            List<Member> active = where(members, Member::takesTasks);
            if (active.isEmpty()) return;
            Walk here = followedBy(items.subList(i + 1, items.size()));
            if (item instanceof Task task) here.task(task, active);
            if (item instanceof Item.Block block) here.block(block, active);
            if (item instanceof Item.RoleTasks role) here.role(role, active);
        }
    }

    private Walk followedBy(List<? extends Item> items) {
        return new Walk(services, batch, rescued, handler, later.after(items));
    }

    /**
     * Runs notified handlers in the order in which they are defined, each at most once on a host. One whose turn has
     * passed, or that a failure kept from running, waits for the next flush.
     */
    void flush(List<Member> members) {
        Handlers handlers = new Handlers(services, batch);
        for (int position = 0; position < batch.handlers().size(); position++) {
            List<Member> notified = new ArrayList<>();
            for (Member member : where(members, Member::isActive)) {
                for (String name : member.notifications()) {
                    Set<Integer> answering = handlers.answering(name, member);
                    member.dueHandlers().addAll(answering);
                    member.debts().answered(name, answering);
                }
                member.notifications().clear();
                if (member.dueHandlers().remove(position)) notified.add(member);
            }
            Task task = batch.handlers().get(position);
            new Walk(services, batch, rescued, Optional.of(Handlers.key(task)), Agenda.NOTHING)
                    .items(List.of(task), notified);
            for (Member member : notified) {
                member.setLeavingRole(false);
                if (member.isActive()) member.debts().handlerRan(position);
            }
        }
    }

    /** Ends the play: runs the handlers that earlier runs still owe, and closes the books of hosts that did well. */
    void finish(List<Member> members) {
        List<Member> active = where(members, Member::isActive);
        // What the last flush left over never runs, as in Ansible.
        active.forEach(Member::dropNotifications);
        services.arrears()
                .resumeRest(
                        batch.play(),
                        active,
                        new Handlers(services, batch),
                        services.options().tags());
        flush(active);
        where(members, Member::isActive).forEach(member -> member.debts().waive());
    }

    /** Runs the part also on hosts that are failing, which then go on failing. */
    static void always(List<Member> members, Runnable part) {
        List<Member> failing = where(members, Member::isFailing);
        failing.forEach(member -> member.become(Member.Standing.ACTIVE));
        part.run();
        failing.forEach(Member::fail);
    }

    private void task(Task task, List<Member> members) {
        if (handler.isEmpty() && !services.options().tags().selects(task.tags())) return;
        Map<Member, TaskReport> reports = new Dispatch(services, batch).run(task, members, handler, rescued, later);
        if (task.action().isInclude()) {
            Includes includes = new Includes(
                    services, batch, task, reports.values().iterator().next().turn());
            Includes.requests(reports).forEach((request, askers) -> {
                List<Member> active = where(askers, Member::takesTasks);
                if (!active.isEmpty()) items(includes.load(request, active, rescued), active);
            });
        }
        List<Member> flushing =
                where(List.copyOf(reports.keySet()), member -> asksToFlush(requireNonNull(reports.get(member))));
        if (flushing.isEmpty()) return;
        if (handler.isPresent())
            throw new InputException(task.origin(), "a handler cannot flush handlers; use 'notify'");
        flush(flushing);
    }

    private static boolean asksToFlush(TaskReport report) {
        return report.summary().result().directives().contains(Directive.Meta.FLUSH_HANDLERS);
    }

    private void block(Item.Block block, List<Member> members) {
        new Walk(services, batch, rescued || !block.rescue().isEmpty(), handler, later.after(block.always()))
                .items(block.body(), members);
        if (!block.rescue().isEmpty()) {
            List<Member> failing = where(members, Member::isFailing);
            failing.forEach(member -> member.become(Member.Standing.ACTIVE));
            items(block.rescue(), failing);
        }
        always(members, () -> items(block.always(), members));
    }

    /** A use of a role counts as having run only if one of its tasks did. */
    private void role(Item.RoleTasks role, List<Member> members) {
        List<Member> entering = where(
                members, member -> role.repeatable() || !member.completedRoles().contains(role.identity()));
        List<Integer> before =
                entering.stream().map(member -> member.host().tally().ok()).toList();
        items(role.body(), entering);
        entering.forEach(member -> member.setLeavingRole(false));
        for (int i = 0; i < entering.size(); i++) {
            if (entering.get(i).host().tally().ok() > before.get(i))
                entering.get(i).completedRoles().add(role.identity());
        }
    }

    private static List<Member> where(List<Member> members, Predicate<Member> test) {
        return members.stream().filter(test).toList();
    }
}
