package hpcplay.run;

import static java.util.Objects.requireNonNull;

import hpcplay.module.api.Directive;
import hpcplay.playbook.Item;
import hpcplay.playbook.Task;
import hpcplay.source.InputException;
import hpcplay.value.Origin;
import java.util.HashMap;
import java.util.HashSet;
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
 */
record Walk(Services services, Batch batch, boolean rescued, Optional<String> handler) {

    void items(List<? extends Item> items, List<Member> members) {
        for (Item item : items) {
            List<Member> active = where(members, Member::isActive);
            if (active.isEmpty()) return;
            if (item instanceof Task task) task(task, active);
            if (item instanceof Item.Block block) block(block, active);
            if (item instanceof Item.RoleTasks role) role(role, active);
        }
    }

    /** Runs notified handlers in the order in which they are defined, each at most once on a host. */
    void flush(List<Member> members) {
        Handlers handlers = new Handlers(services, batch);
        Map<Origin, Set<Member>> due = new HashMap<>();
        for (int next = 0; next < batch.handlers().size(); next++) {
            takeNotifications(members, handlers, next, due);
            Task task = batch.handlers().get(next);
            Set<Member> notified = due.getOrDefault(task.origin(), Set.of());
            new Walk(services, batch, rescued, Optional.of(Handlers.key(task)))
                    .items(List.of(task), where(members, notified::contains));
        }
    }

    /** A notification of a handler whose turn has passed waits for the next flush. */
    private void takeNotifications(List<Member> members, Handlers handlers, int next, Map<Origin, Set<Member>> due) {
        List<Origin> passed =
                batch.handlers().stream().limit(next).map(Task::origin).toList();
        for (Member member : where(members, Member::isActive)) {
            member.notifications().removeIf(notification -> {
                List<Origin> answering = handlers.answering(notification, member).stream()
                        .map(Task::origin)
                        .toList();
                answering.forEach(origin ->
                        due.computeIfAbsent(origin, key -> new HashSet<>()).add(member));
                return answering.stream().noneMatch(passed::contains);
            });
        }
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
        Map<Member, TaskReport> reports = new Dispatch(services, batch).run(task, members, handler, rescued);
        if (task.action().isInclude()) {
            Includes includes = new Includes(
                    services, batch, task, reports.values().iterator().next().turn());
            Includes.requests(reports).forEach((request, askers) -> {
                List<Member> active = where(askers, Member::isActive);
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
        new Walk(services, batch, rescued || !block.rescue().isEmpty(), handler).items(block.body(), members);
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
        for (int i = 0; i < entering.size(); i++) {
            if (entering.get(i).host().tally().ok() > before.get(i))
                entering.get(i).completedRoles().add(role.identity());
        }
    }

    private static List<Member> where(List<Member> members, Predicate<Member> test) {
        return members.stream().filter(test).toList();
    }
}
