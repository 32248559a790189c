package hpcplay.source;

import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** Turns the composer's graph into our nodes: types scalars, expands aliases and applies merge keys. */
final class YamlConverter {

    /** JSON has no tags, so Ansible writes an encrypted value as a mapping with this one key. */
    private static final Value JSON_VAULT_KEY = Value.of("__ansible_vault");

    private final String name;
    private final Optional<Vault> vault;

    private int depth;

    /** Without a vault, as for text from a host, encrypted values are not recognised. */
    YamlConverter(String name, Optional<Vault> vault) {
        this.vault = vault;
        this.name = name;
    }

    static InputException tooDeep(Origin origin) {
        return new InputException(origin, "nested more than " + Yaml.MAX_DEPTH + " levels deep; flatten it");
    }

    Node convert(org.snakeyaml.engine.v2.nodes.Node node, boolean templates) {
        Origin origin = Yaml.origin(name, node.getStartMark());
        if (node.isRecursive()) throw new InputException(origin, "this anchor contains an alias to itself");

        String tag = node.getTag().getValue();
        if (vault.isPresent() && (tag.equals("!vault") || tag.equals("!vault-encrypted"))) {
            if (node instanceof ScalarNode text)
                return new Node.Scalar(vault.get().value(text.getValue(), origin), origin);
            throw new InputException(origin, "write '!vault |', and the encrypted lines below it");
        }
        boolean unsafe = tag.equals("!unsafe");
        if (!unsafe && !node.isResolved() && !tag.startsWith(Tag.PREFIX)) {
            // Any other tag may be a password that lacks its quotes.
            String what = tag.startsWith("!vault") ? "the tag '!vault'" : "this tag";
            throw new InputException(origin, what + " is not supported; if it is text that starts with '!', quote it");
        }
        boolean templated = templates && !unsafe;
        if (node instanceof ScalarNode scalar) return scalar(scalar, origin, templated);
        if (++depth > Yaml.MAX_DEPTH) throw tooDeep(origin);
        Node collection = node instanceof SequenceNode sequence
                ? sequence(sequence, origin, templated)
                : mapping((MappingNode) node, origin, templated);
        depth--;
        return collection;
    }

    private Node scalar(ScalarNode node, Origin origin, boolean templated) {
        boolean typed = node.isResolved()
                ? node.isPlain()
                : List.of(Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.NULL).contains(node.getTag());
        Optional<Value> value = typed ? typed(node.getValue()) : Optional.empty();
        if (value.isEmpty() && templated) return Node.Scalar.written(node.getValue(), origin);
        return new Node.Scalar(value.orElseGet(() -> Value.of(node.getValue())), origin);
    }

    /** JSON has numbers such as {@code 1e-05}, which to YAML 1.1 are text. */
    private Optional<Value> typed(String text) {
        boolean exponent = name.endsWith(".json") && text.matches("-?\\d+(\\.\\d+)?[eE][-+]?\\d+");
        return exponent ? Optional.of(new Value.Real(Double.parseDouble(text))) : YamlScalars.typed(text);
    }

    private Node sequence(SequenceNode node, Origin origin, boolean templated) {
        List<Node> items = new ArrayList<>();
        node.getValue().forEach(item -> items.add(convert(item, templated)));
        return new Node.Sequence(items, origin);
    }

    /** The last of two equal keys wins, as in Ansible; own keys win over merged ones, and earlier merges over later. */
    private Node mapping(MappingNode node, Origin origin, boolean templated) {
        Map<Value, Node.Entry> entries = new LinkedHashMap<>();
        Map<Value, Node.Entry> own = new LinkedHashMap<>();
        List<Node.Entry> shadowed = new ArrayList<>();
        for (NodeTuple tuple : node.getValue()) {
            if (!(convert(tuple.getKeyNode(), false) instanceof Node.Scalar key)) {
                throw new InputException(origin, Yaml.QUOTE_HINT);
            }
            if (tuple.getKeyNode() instanceof ScalarNode text
                    && text.isPlain()
                    && vault.isPresent()
                    && text.getValue().matches("(?s)[\\u00a0\\u200b\\ufeff].*")) {
                throw new InputException(
                        key.origin(),
                        "this key starts with a no-break space or another invisible character; indent with plain spaces");
            }
            if (key.value() instanceof Value.Secret)
                throw new InputException(
                        key.origin(), "a key cannot be encrypted; encrypt its value, or the whole file");
            if (vault.isPresent()
                    && key.value().equals(JSON_VAULT_KEY)
                    && tuple.getValueNode() instanceof ScalarNode encrypted) {
                return new Node.Scalar(vault.get().value(encrypted.getValue(), origin), origin);
            }
            Node value = convert(tuple.getValueNode(), templated);
            if (tuple.getKeyNode() instanceof ScalarNode text
                    && text.isPlain()
                    && text.getValue().equals("<<")) {
                for (Node merged : value.oneOrMany()) {
                    merged.asMapping("what '<<' merges")
                            .entries()
                            .forEach(entry -> entries.putIfAbsent(entry.key().value(), entry));
                }
            } else {
                Node.Entry earlier = own.put(key.value(), new Node.Entry(key, value));
                if (earlier != null) shadowed.add(earlier);
            }
        }
        entries.putAll(own);
        return new Node.Mapping(List.copyOf(entries.values()), List.copyOf(shadowed), origin);
    }
}
