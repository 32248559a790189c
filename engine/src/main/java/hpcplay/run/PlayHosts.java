package hpcplay.run;

import hpcplay.inventory.HostPattern;
import hpcplay.inventory.Inventory;
import hpcplay.playbook.Play;
import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.source.Warnings;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Chooses a play's hosts, and cuts them into batches. */
record PlayHosts(Services services, Play play, Evaluation evaluation) {

    static PlayHosts of(Services services, Play play) {
        return new PlayHosts(services, play, new Precedence(services, Batch.empty(play), play.scope()).withoutHost());
    }

    String name() {
        return play.setting("name")
                .map(evaluation::title)
                .orElseGet(() -> pattern().text());
    }

    boolean gathersFacts() {
        return play.setting("gather_facts").flatMap(evaluation::flag).orElse(true);
    }

    List<String> withoutLimit() {
        return pattern()
                .select(
                        services.hosts().inventory(),
                        services.loader().documents().warnings());
    }

    /** The hosts that the pattern and {@code --limit} select, in the play's order. */
    List<String> names() {
        Inventory inventory = services.hosts().inventory();
        Warnings warnings = services.loader().documents().warnings();
        List<String> names = new ArrayList<>(withoutLimit());
        services.options().limit().ifPresent(limit -> names.retainAll(Set.copyOf(limit.select(inventory, warnings))));
        String order = play.setting("order").map(evaluation::text).orElse("inventory");
        if (order.endsWith("sorted")) Collections.sort(names);
        if (order.startsWith("reverse")) Collections.reverse(names);
        if (order.equals("shuffle")) Collections.shuffle(names);
        return names;
    }

    /** The last size that {@code serial} gives holds for all further batches. */
    List<List<HostState>> batches(List<HostState> hosts) {
        List<Integer> sizes = play.setting("serial")
                .map(serial -> sizes(serial, hosts.size()))
                .orElse(List.of());
        List<List<HostState>> batches = new ArrayList<>();
        int start = 0;
        while (start < hosts.size()) {
            int size = sizes.isEmpty() ? 0 : sizes.get(Math.min(batches.size(), sizes.size() - 1));
            int end = size <= 0 ? hosts.size() : Math.min(hosts.size(), start + size);
            batches.add(hosts.subList(start, end));
            start = end;
        }
        return batches;
    }

    private List<Integer> sizes(Node serial, int total) {
        return texts(serial).stream()
                .map(size -> {
                    if (size.matches("-?\\d{1,9}")) return Integer.parseInt(size);
                    if (size.matches("\\d{1,3}%"))
                        return Math.max(1, total * Integer.parseInt(size.replace("%", "")) / 100);
                    throw new InputException(
                            serial.origin(), "'serial' takes numbers and percentages, not '" + size + "'");
                })
                .toList();
    }

    private HostPattern pattern() {
        return new HostPattern(
                String.join(",", texts(play.hosts())), play.hosts().origin());
    }

    private List<String> texts(Node node) {
        Value value = Values.reveal(evaluation.value(node));
        List<Value> items = value instanceof Value.Seq list ? list.items() : List.of(value);
        return items.stream()
                .filter(item -> !(item instanceof Value.Omit))
                .map(PythonText::str)
                .toList();
    }
}
