package hpcplay.source;

import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A piece of a YAML document that knows where it was written. */
public sealed interface Node {
    Origin origin();

    /** The data without its positions. */
    Value value();

    record Scalar(Value value, Origin origin) implements Node {
        /** Text that the user wrote, which is a template if it has Jinja2 delimiters. */
        public static Scalar written(String text, Origin origin) {
            boolean templated = text.contains("{{") || text.contains("{%") || text.contains("{#");
            return new Scalar(templated ? new Value.Template(text, origin) : Value.of(text), origin);
        }

        /** A part of this scalar's text, which can be a template only if the whole is one. */
        public Scalar withText(String part) {
            return value instanceof Value.Template ? written(part, origin) : new Scalar(Value.of(part), origin);
        }
    }

    record Sequence(List<Node> items, Origin origin) implements Node {
        @Override
        public Value value() {
            return new Value.Seq(items.stream().map(Node::value).toList());
        }
    }

    /** Shadowed entries are those whose key was written again further down. */
    record Mapping(List<Entry> entries, List<Entry> shadowed, Origin origin) implements Node {
        public Mapping(List<Entry> entries, Origin origin) {
            this(entries, List.of(), origin);
        }

        @Override
        public Value.Dict value() {
            Map<Value, Value> map = new LinkedHashMap<>();
            entries.forEach(entry -> map.put(entry.key().value(), entry.node().value()));
            return new Value.Dict(map);
        }

        /** The value under a key, unless it is missing or null. */
        public Optional<Node> get(String name) {
            for (Entry entry : entries) {
                if (entry.name().equals(name) && !entry.node().isNull()) return Optional.of(entry.node());
            }
            return Optional.empty();
        }

        public boolean has(String name) {
            return entries.stream().anyMatch(entry -> entry.name().equals(name));
        }
    }

    record Entry(Scalar key, Node node) {
        public String name() {
            return PythonText.str(key.value());
        }
    }

    default boolean isNull() {
        return this instanceof Scalar scalar && scalar.value() instanceof Value.None;
    }

    /** This node as a mapping, where null is an empty one. {@code what} names it in the error. */
    default Mapping asMapping(String what) {
        if (this instanceof Mapping mapping) return mapping;
        if (isNull()) return new Mapping(List.of(), origin());
        throw new InputException(origin(), what + " must be a mapping of 'key: value' lines");
    }

    /** This node as a list, where null is an empty one. */
    default List<Node> asList(String what) {
        if (this instanceof Sequence sequence) return sequence.items();
        if (isNull()) return List.of();
        throw new InputException(origin(), what + " must be a list, with '- ' before each entry");
    }

    /** A list's items, or this node alone. */
    default List<Node> oneOrMany() {
        return this instanceof Sequence sequence ? sequence.items() : isNull() ? List.of() : List.of(this);
    }

    /** This scalar's text, not evaluated. */
    default String asText(String what) {
        if (this instanceof Scalar scalar) return PythonText.str(scalar.value());
        throw new InputException(origin(), what + " must be a single value, not a list or a mapping");
    }
}
