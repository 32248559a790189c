package hpcplay.playbook;

import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.source.SourceFiles;
import hpcplay.source.Warnings;
import hpcplay.template.Templar;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Warns of unknown filters, tests and lookups in a task. They are no error yet, because a condition may guard them. */
final class UnknownNames {
    private static final Set<String> CONDITIONS = Set.of("when", "changed_when", "failed_when", "until", "that");

    private UnknownNames() {}

    static void warnOf(Node node, Warnings warnings) {
        search(node, false, warnings);
    }

    /** The same for a Jinja2 file, where each name is reported at the first line that uses it. */
    static void warnOfTemplate(Path file, Warnings warnings) {
        if (file.toString().endsWith(".mustache")) return;
        String text;
        try {
            text = SourceFiles.read(file);
        } catch (InputException notText) {
            return;
        }
        Origin origin = SourceFiles.origin(file);
        for (String problem : Templar.unknownNames(new Value.Template(text, origin))) {
            warnings.warn(firstUse(problem, text.lines().toList(), origin), problem);
        }
    }

    private static Origin firstUse(String problem, List<String> lines, Origin file) {
        Matcher name = Pattern.compile("'([^']+)'").matcher(problem);
        if (!name.find()) return file;
        Pattern use = Pattern.compile(
                "(?:\\|\\s*|\\b(?:is|not|filter)\\s+|[(,]\\s*['\"])(" + Pattern.quote(name.group(1)) + ")\\b");
        for (int i = 0; i < lines.size(); i++) {
            Matcher found = use.matcher(lines.get(i));
            if (found.find()) return new Origin(file.file(), i + 1, found.start(1) + 1);
        }
        return file;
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
