package hpcplay.source;

import static java.util.stream.Collectors.joining;

import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Reads YAML as Ansible does. Every failure is an {@link InputException}. */
public final class Yaml {
    static final int MAX_DEPTH = 100;
    static final String QUOTE_HINT = "a value that starts with '{{' must be quoted: \"{{ ... }}\"";

    private Yaml() {}

    /** A file's document; null if it has only comments. */
    public static Node load(Path file, Warnings warnings) {
        return load(file, warnings, Vault.WITHOUT_PASSWORDS);
    }

    static Node load(Path file, Warnings warnings, Vault vault) {
        Origin origin = SourceFiles.origin(file);
        Node root;
        try {
            root = parse(vault.read(file), origin.file(), vault).orElseGet(() -> new Node.Scalar(Value.NONE, origin));
        } catch (OutOfMemoryError e) {
            throw new InputException(origin, "the file has too many values for the memory; split it");
        }
        Map<Node.Scalar, Origin> duplicates = new LinkedHashMap<>();
        findDuplicateKeys(root, duplicates);
        int shown = 0;
        for (Map.Entry<Node.Scalar, Origin> duplicate : duplicates.entrySet()) {
            Origin later = duplicate.getKey().origin();
            warnings.warn(
                    later,
                    "'%s' is also set on line %d; only this later value counts, so remove or rename one"
                                    .formatted(
                                            duplicate.getKey().asText("a key"),
                                            duplicate.getValue().line())
                            + (shown++ < Excerpt.MOST_AT_ONCE ? Excerpt.below(later) : ""));
        }
        return root;
    }

    /** Notes each key that counts, with the place of the first that it hides. */
    private static void findDuplicateKeys(Node node, Map<Node.Scalar, Origin> found) {
        if (node instanceof Node.Sequence sequence) sequence.items().forEach(item -> findDuplicateKeys(item, found));
        if (!(node instanceof Node.Mapping mapping)) return;
        Map<Value, Origin> hidden = new HashMap<>();
        mapping.shadowed()
                .forEach(lost ->
                        hidden.putIfAbsent(lost.key().value(), lost.key().origin()));
        for (Node.Entry entry : mapping.entries()) {
            Origin earlier = hidden.get(entry.key().value());
            if (earlier != null) found.put(entry.key(), earlier);
            findDuplicateKeys(entry.node(), found);
        }
    }

    /** Text that the user wrote: its strings can be templates. */
    public static Optional<Node> parse(String text, String name) {
        return parse(text, name, Vault.WITHOUT_PASSWORDS);
    }

    public static Optional<Node> parse(String text, String name, Vault vault) {
        return compose(text, name).map(root -> new YamlConverter(name, Optional.of(vault)).convert(root, true));
    }

    /** Text from anywhere: its strings are inert. */
    public static Value parseData(String text, String name) {
        return compose(text, name)
                .map(root -> new YamlConverter(name, Optional.empty())
                        .convert(root, false)
                        .value())
                .orElse(Value.NONE);
    }

    static Origin origin(String name, Optional<Mark> mark) {
        return mark.map(at -> new Origin(name, at.getLine() + 1, at.getColumn() + 1))
                .orElseGet(() -> Origin.of(name));
    }

    private static Optional<org.snakeyaml.engine.v2.nodes.Node> compose(String text, String name) {
        try {
            LoadSettings settings = settings(text);
            Parser events = new YamlEvents(new ParserImpl(settings, new StreamReader(settings, text)), name);
            return new Composer(settings, events).getSingleNode();
        } catch (MarkedYamlEngineException e) {
            // What is never finished is noticed further down than it starts.
            boolean unfinished = e.getProblem().matches(".*(end of stream|could not find expected ':').*");
            Origin origin = origin(name, unfinished ? e.getContextMark() : e.getProblemMark());
            String line = text.lines()
                    .skip(Math.max(0, origin.line() - 1))
                    .findFirst()
                    .orElse("");
            String above = text.lines()
                    .limit(origin.line())
                    .skip(Math.max(0, origin.line() - 2))
                    .collect(joining());
            String problem = above.contains("\u00a0")
                    ? "this line or the one above has a no-break space; replace it"
                    : advice(e.getProblem(), line);
            throw new InputException(origin, "invalid YAML: " + problem);
        } catch (ReaderException e) {
            int line = (int) text.codePoints()
                            .limit(e.getPosition())
                            .filter(c -> c == '\n')
                            .count()
                    + 1;
            throw new InputException(
                    new Origin(name, line, 1), "remove the control character U+%04X".formatted(e.getCodePoint()));
        } catch (YamlEngineException e) {
            throw new InputException(Origin.of(name), "invalid YAML: " + e.getMessage());
        }
    }

    private static String advice(String problem, String line) {
        if (line.matches(" *\t.*")) return "this line is indented with a tab; use spaces";
        if (line.matches("\\s*(- +)?([^:]+: +|- +)\\{\\{.*")) return QUOTE_HINT;
        if (problem.contains("(TAB)")) return "YAML does not allow a tab here; use spaces";
        if (problem.contains("mapping values")) return problem + "; check the indentation, or quote a value with ': '";
        if (problem.contains("<block end>") && problem.contains("<scalar>") && line.matches(".*[:-] +[\"'].*"))
            return "text follows the closing quote; put the whole value in one pair of quotes";
        if (problem.contains("<block end>")) return "this line does not fit the one above; check its indentation";
        if (problem.contains("another document")) return "a file holds one document; remove this '---'";
        // The library's message goes on to quote the text, which may be a password that lacks its quotes.
        if (problem.contains("undefined alias"))
            return "this alias has no anchor; if it is text that starts with '*', quote it";
        if (problem.contains("escape"))
            return "in double quotes, a backslash starts an escape; double it, or use single quotes";
        if (problem.contains("cannot start any token")) return "a value that starts with this character must be quoted";
        if (problem.contains("end of stream")) return "this quote is never closed";
        if (problem.contains("could not find expected ':'"))
            return "this line needs a ':' and a space after its key, or a deeper indentation";
        return problem.replaceFirst("(?s)(,? but (found|got)|(?<=tag handle|unexpected character|expected '!')).*", "")
                + "; if this is text, quote it";
    }

    /** Size and alias expansion have limits of our own, which can name the place. */
    private static LoadSettings settings(String text) {
        return LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setMaxAliasesForCollections(Integer.MAX_VALUE)
                .setAllowNonScalarKeys(true)
                // The reader copies all of a long value each time that it refills its buffer.
                .setBufferSize(Math.max(1024, text.length() / 16))
                .build();
    }
}
