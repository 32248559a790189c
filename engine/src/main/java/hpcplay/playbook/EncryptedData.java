package hpcplay.playbook;

import hpcplay.source.Node;
import hpcplay.value.Values;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Marks the data of an encrypted playbook or file of tasks as secret: variables, parameters of roles, the environment
 * and loop items. The structure around it stays readable, and a task's arguments are marked when it runs.
 */
final class EncryptedData {
    private EncryptedData() {}

    static Node marked(Node node) {
        if (node instanceof Node.Sequence) return eachItem(node, EncryptedData::marked);
        if (!(node instanceof Node.Mapping mapping)) return node;
        return new Node.Mapping(
                mapping.entries().stream()
                        .map(entry -> new Node.Entry(entry.key(), under(entry.name(), entry.node())))
                        .toList(),
                mapping.origin());
    }

    private static Node under(String key, Node node) {
        if (key.equals("loop") || Loop.isKey(key)) return eachItem(node, EncryptedData::secret);
        return switch (key) {
            case "vars", "environment" -> secretFields(node, name -> true);
            case "roles", "dependencies" ->
                eachItem(node, role -> marked(secretFields(role, name -> !Vocabulary.ROLE.has(name))));
            default -> marked(node);
        };
    }

    private static Node secretFields(Node node, Predicate<String> wanted) {
        if (!(node instanceof Node.Mapping mapping)) return eachItem(node, item -> secretFields(item, wanted));
        return new Node.Mapping(
                mapping.entries().stream()
                        .map(entry ->
                                wanted.test(entry.name()) ? new Node.Entry(entry.key(), secret(entry.node())) : entry)
                        .toList(),
                mapping.origin());
    }

    private static Node eachItem(Node node, UnaryOperator<Node> change) {
        return node instanceof Node.Sequence list
                ? new Node.Sequence(list.items().stream().map(change).toList(), list.origin())
                : node;
    }

    private static Node secret(Node node) {
        return new Node.Scalar(Values.decrypted(node.value()), node.origin());
    }
}
