package hpcplay.playbook;

import hpcplay.source.Node;
import hpcplay.source.Warnings;
import hpcplay.template.Templar;
import hpcplay.value.Value;
import java.util.Set;

/** Warns of unknown filters, tests and lookups in a task. They are no error yet, because a condition may guard them. */
final class UnknownNames {
    private static final Set<String> CONDITIONS = Set.of("when", "changed_when", "failed_when", "until", "that");

    private UnknownNames() {}

    static void warnOf(Node node, Warnings warnings) {
        search(node, false, warnings);
    }

    private static void search(Node node, boolean isCondition, Warnings warnings) {
        if (node instanceof Node.Mapping mapping) {
            mapping.entries().forEach(entry -> search(entry.node(), CONDITIONS.contains(entry.name()), warnings));
        } else if (node instanceof Node.Sequence sequence) {
            sequence.items().forEach(item -> search(item, isCondition, warnings));
        } else if (node.value() instanceof Value.Template template) {
            Templar.unknownNames(template).forEach(problem -> warnings.warn(node.origin(), problem));
        } else if (isCondition && node.value() instanceof Value.Text text) {
            Templar.unknownNamesInExpression(text.value(), node.origin())
                    .forEach(problem -> warnings.warn(node.origin(), problem));
        }
    }
}
