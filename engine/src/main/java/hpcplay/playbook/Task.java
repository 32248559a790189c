package hpcplay.playbook;

import hpcplay.source.Node;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * One module call, or a dynamic include.
 *
 * @param written the task's own mapping, for the keywords that are not inherited
 * @param scope what it inherits, with its own keywords added
 * @param enclosing the same without its own keywords, which is what an include hands on
 */
public record Task(
        Action action, Optional<Loop> loop, Set<String> tags, Node.Mapping written, Scope scope, Scope enclosing)
        implements Item {

    public Origin origin() {
        return written.origin();
    }

    public Optional<Node> name() {
        return written.get("name");
    }

    /** How the task is shown: its role, and its name as the reader gives it, or else its module. */
    public String title(Function<Node, String> reader) {
        return rolePrefix() + name().map(reader).orElse(action.module());
    }

    /** What stands before the name in its title. */
    public String rolePrefix() {
        return scope.role().map(role -> role.name() + " : ").orElse("");
    }

    public Optional<String> register() {
        return written.get("register").map(node -> node.asText("'register'"));
    }

    public List<Node> changedWhen() {
        return list("changed_when");
    }

    public List<Node> failedWhen() {
        return list("failed_when");
    }

    /** Whether {@code changed_when} is false as written, whatever the module does. */
    public boolean neverChanges() {
        return hasFalse(changedWhen());
    }

    /** Whether {@code failed_when} is false as written. */
    public boolean neverFails() {
        return hasFalse(failedWhen());
    }

    public List<Node> until() {
        return list("until");
    }

    public Optional<Node> retries() {
        return written.get("retries");
    }

    public Optional<Node> delay() {
        return written.get("delay");
    }

    /** The topics that a handler answers to, besides its name. */
    public List<Node> listen() {
        return list("listen");
    }

    private static boolean hasFalse(List<Node> conditions) {
        return conditions.stream().anyMatch(node -> node.value().equals(Value.FALSE));
    }

    private List<Node> list(String keyword) {
        return written.get(keyword).map(Node::oneOrMany).orElse(List.of());
    }
}
