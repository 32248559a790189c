package hpcplay.source;

import static java.util.stream.Collectors.joining;

import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.events.Event;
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

    // Size and alias expansion have limits of our own, which can name the place.
    private static final LoadSettings SETTINGS = LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            .setMaxAliasesForCollections(Integer.MAX_VALUE)
            .setAllowNonScalarKeys(true)
            .build();

    private Yaml() {}

    /** A file's document; null if it has only comments. */
    public static Node load(Path file, Warnings warnings) {
        return load(file, warnings, Vault.WITHOUT_PASSWORDS);
    }

    static Node load(Path file, Warnings warnings, Vault vault) {
        Origin origin = SourceFiles.origin(file);
        Node root = parse(vault.read(file), origin.file(), vault).orElseGet(() -> new Node.Scalar(Value.NONE, origin));
        warnOfDuplicateKeys(root, warnings);
        return root;
    }

    private static void warnOfDuplicateKeys(Node node, Warnings warnings) {
        if (node instanceof Node.Sequence sequence) {
            sequence.items().forEach(item -> warnOfDuplicateKeys(item, warnings));
        }
        if (!(node instanceof Node.Mapping mapping)) return;
        for (Node.Entry entry : mapping.entries()) {
            for (Node.Entry lost : mapping.shadowed()) {
                if (!lost.name().equals(entry.name())) continue;
                warnings.warn(
                        entry.key().origin(),
                        "'%s' is also set on line %d; only this later value counts"
                                .formatted(entry.name(), lost.key().origin().line()));
            }
            warnOfDuplicateKeys(entry.node(), warnings);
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
            Parser events = new DepthLimit(new ParserImpl(SETTINGS, new StreamReader(SETTINGS, text)), name);
            return new Composer(SETTINGS, events).getSingleNode();
        } catch (MarkedYamlEngineException e) {
            Origin origin = origin(name, e.getProblemMark());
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
        if (problem.contains("<block end>")) return "this line does not fit the one above; check its indentation";
        if (problem.contains("another document")) return "a file holds one document; remove this '---'";
        return problem;
    }

    /** The composer recurses, so depth is counted on the way in. */
    private static final class DepthLimit implements Parser {
        private final Parser events;
        private final String name;
        private int depth;

        DepthLimit(Parser events, String name) {
            this.events = events;
            this.name = name;
        }

        @Override
        public Event next() {
            Event event = events.next();
            Event.ID id = event.getEventId();
            if (id == Event.ID.MappingEnd || id == Event.ID.SequenceEnd) depth--;
            if (id == Event.ID.MappingStart || id == Event.ID.SequenceStart) depth++;
            if (depth > MAX_DEPTH) throw YamlConverter.tooDeep(origin(name, event.getStartMark()));
            return event;
        }

        @Override
        public boolean hasNext() {
            return events.hasNext();
        }

        @Override
        public boolean checkEvent(Event.ID id) {
            return events.checkEvent(id);
        }

        @Override
        public Event peekEvent() {
            return events.peekEvent();
        }
    }
}
