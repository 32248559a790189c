package hpcplay.playbook;

import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.source.Spelling;
import hpcplay.template.Templar;
import java.util.List;
import java.util.Optional;

/**
 * A task's {@code loop} or {@code with_<lookup>}.
 *
 * @param control its {@code loop_control}, which may be empty
 */
public record Loop(Optional<String> lookup, Node source, Node.Mapping control) {
    private static final String PREFIX = "with_";

    static boolean isKey(String key) {
        return key.startsWith(PREFIX);
    }

    static Optional<Loop> of(Node.Mapping task) {
        List<Node.Entry> loops = task.entries().stream()
                .filter(entry -> entry.name().equals("loop") || isKey(entry.name()))
                .toList();
        Node.Mapping control = task.get("loop_control")
                .map(Vocabulary.LOOP_CONTROL::check)
                .orElseGet(() -> new Node.Mapping(List.of(), task.origin()));
        if (loops.size() > 1) {
            throw new InputException(loops.get(1).key().origin(), "a task has one loop; nest them with include_tasks");
        }
        return loops.stream().findFirst().map(entry -> new Loop(lookupOf(entry), entry.node(), control));
    }

    private static Optional<String> lookupOf(Node.Entry entry) {
        if (!isKey(entry.name())) return Optional.empty();
        List<String> known = Templar.lookupNames().stream().map(PREFIX::concat).toList();
        String key = entry.name().replace("ansible.builtin.", "");
        if (known.contains(key)) return Optional.of(key.substring(PREFIX.length()));
        throw new InputException(entry.key().origin(), "unknown loop '" + key + "'" + Spelling.suggestion(key, known));
    }
}
