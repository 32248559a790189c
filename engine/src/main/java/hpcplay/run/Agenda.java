package hpcplay.run;

import hpcplay.playbook.Item;
import hpcplay.playbook.Task;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The tasks that come after one, if none fails. Those that an include or a handler will bring are not known. */
record Agenda(List<? extends Item> items, Optional<Agenda> outer) {
    static final Agenda NOTHING = new Agenda(List.of(), Optional.empty());

    /** These items, and then this agenda. */
    Agenda after(List<? extends Item> first) {
        return new Agenda(first, Optional.of(this));
    }

    /** Shows the visitor each task in turn, until it says false. So does the result, then. */
    boolean visit(Predicate<Task> visitor) {
        return visit(items, visitor) && outer.map(rest -> rest.visit(visitor)).orElse(true);
    }

    private static boolean visit(List<? extends Item> items, Predicate<Task> visitor) {
        for (Item item : items) {
            if (item instanceof Task task && !visitor.test(task)) return false;
            if (item instanceof Item.RoleTasks role && !visit(role.body(), visitor)) return false;
            if (item instanceof Item.Block block && !(visit(block.body(), visitor) && visit(block.always(), visitor)))
                return false;
        }
        return true;
    }
}
