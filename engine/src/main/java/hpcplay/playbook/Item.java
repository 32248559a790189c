package hpcplay.playbook;

import hpcplay.value.Value;
import java.util.List;

/** A node of a play's task tree. Imports are already replaced by what they import. */
public sealed interface Item permits Task, Item.Block, Item.RoleTasks {

    record Block(List<Item> body, List<Item> rescue, List<Item> always) implements Item {}

    /**
     * One use of a role.
     *
     * @param identity equal for uses of the same role with the same settings
     * @param repeatable whether it runs on a host that has already run an equal use in this play
     */
    record RoleTasks(Value identity, boolean repeatable, List<Item> body) implements Item {}

    /** The tasks below these items, in the order in which they are written. */
    static List<Task> tasksIn(List<Item> items) {
        return items.stream()
                .<Task>mapMulti((item, found) -> {
                    if (item instanceof Task task) found.accept(task);
                    if (item instanceof RoleTasks role) tasksIn(role.body()).forEach(found);
                    if (item instanceof Block block) {
                        List.of(block.body(), block.rescue(), block.always())
                                .forEach(part -> tasksIn(part).forEach(found));
                    }
                })
                .toList();
    }
}
