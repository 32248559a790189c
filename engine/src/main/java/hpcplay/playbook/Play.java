package hpcplay.playbook;

import hpcplay.source.Node;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One play of a playbook.
 *
 * @param written its mapping, for the keywords that tasks do not inherit
 * @param gathering the task that gathers facts, unless {@code gather_facts} says not to
 * @param stages pre_tasks, then roles and tasks, then post_tasks; handlers run after each
 * @param roles those whose variables the whole play sees
 */
public record Play(
        Node.Mapping written,
        Node hosts,
        List<Map<String, Value>> variables,
        Scope scope,
        Task gathering,
        List<List<Item>> stages,
        List<Task> handlers,
        List<Role> roles) {

    public Optional<Node> setting(String keyword) {
        return written.get(keyword);
    }

    public List<Question> questions() {
        return Question.in(written);
    }

    /** The same with the answers to its questions, which beat its own {@code vars}. */
    public Play answered(Map<String, Value> answers) {
        List<Map<String, Value>> layers = new ArrayList<>(variables);
        layers.add(setting("vars").isPresent() ? 1 : 0, answers);
        return new Play(written, hosts, layers, scope, gathering, stages, handlers, roles);
    }

    Play withStages(List<List<Item>> others) {
        return new Play(written, hosts, variables, scope, gathering, others, handlers, roles);
    }

    /** Each entry of {@code vars_files}, as the alternatives of which the first that exists is read. */
    public List<List<Node>> variableFiles() {
        return setting("vars_files").map(Node::oneOrMany).orElse(List.of()).stream()
                .map(Node::oneOrMany)
                .toList();
    }
}
