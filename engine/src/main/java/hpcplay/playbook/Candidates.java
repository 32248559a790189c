package hpcplay.playbook;

import static java.util.stream.Collectors.joining;

import hpcplay.source.Node;
import hpcplay.source.SourceFiles;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a name with templates in it may come to, as far as can be told without a host. */
record Candidates(Task task) {
    private static final Pattern EXPRESSION = Pattern.compile("(?s)\\{\\{.*?}}");
    private static final Pattern VARIABLE = Pattern.compile("\\{\\{\\s*(\\w+)\\s*}}");

    /** A name in which expressions may be left. It is certain if the task uses just this name whenever it runs. */
    record Name(String text, boolean certain) {
        boolean isOpen() {
            return text.contains("{{") || text.contains("{%");
        }
    }

    /** Fills in where the task is, and the items of a loop that is written out. */
    List<Name> names(Node written) {
        String text = PythonText.str(written.value()).strip();
        boolean chooses =
                task.loop().flatMap(Loop::lookup).filter("first_found"::equals).isPresent();
        return bindings().stream()
                .map(known -> fill(fill(text, known), task.scope().places()))
                .distinct()
                .map(name -> new Name(name, !new Name(name, false).isOpen() && (!chooses || name.equals(text))))
                .toList();
    }

    /** The files that match in the first of the places where any does. An expression stands for part of one name. */
    static List<Path> files(Name name, Function<String, List<Path>> places) {
        String pattern = name.text().contains("{%")
                ? "*"
                : EXPRESSION.matcher(name.text()).replaceAll("*");
        return places.apply(pattern).stream()
                .map(place -> (name.isOpen() ? matching(place) : Stream.of(place))
                        .filter(Files::isRegularFile)
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static Stream<Path> matching(Path pattern) {
        Path parent = pattern.getParent();
        if (parent == null || !pattern.toString().contains("*")) return Stream.of(pattern);
        String own = Stream.of(String.valueOf(pattern.getFileName()).split("\\*+", -1))
                .map(Pattern::quote)
                .collect(joining(".*"));
        return matching(parent)
                .filter(folder -> Files.isDirectory(folder) && Files.isReadable(folder))
                .flatMap(folder -> SourceFiles.list(folder).stream())
                .filter(entry -> String.valueOf(entry.getFileName()).matches("(?!\\.)" + own));
    }

    private List<Map<String, Value>> bindings() {
        List<Map<String, Value>> bindings = new ArrayList<>();
        task.loop().ifPresent(loop -> {
            String variable = loop.control()
                    .get("loop_var")
                    .map(node -> PythonText.str(node.value()))
                    .orElse("item");
            items(loop).forEach(item -> bindings.add(Map.of(variable, Value.of(item))));
        });
        return bindings.isEmpty() ? List.of(Map.of()) : bindings;
    }

    private static List<String> items(Loop loop) {
        String kind = loop.lookup().orElse("list");
        if (!List.of("list", "items", "first_found").contains(kind)) return List.of();
        List<String> items = new ArrayList<>();
        for (Node item : loop.source().oneOrMany()) {
            if (!(kind.equals("first_found") && item instanceof Node.Mapping choice)) {
                items.add(item instanceof Node.Scalar ? PythonText.str(item.value()) : "{{ item }}");
                continue;
            }
            for (String file : texts(choice, "files")) {
                if (choice.get("paths").isEmpty()) items.add(file);
                texts(choice, "paths").forEach(path -> items.add(path + "/" + file));
            }
        }
        return items;
    }

    private static List<String> texts(Node.Mapping mapping, String key) {
        return mapping.get(key).map(Node::oneOrMany).orElse(List.of()).stream()
                .map(node -> PythonText.str(node.value()))
                .toList();
    }

    private static String fill(String text, Map<String, Value> known) {
        return VARIABLE.matcher(text)
                .replaceAll(use -> Matcher.quoteReplacement(
                        known.get(use.group(1)) instanceof Value.Text value ? value.value() : use.group()));
    }
}
