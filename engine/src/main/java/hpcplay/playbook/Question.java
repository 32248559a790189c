package hpcplay.playbook;

import hpcplay.source.InputException;
import hpcplay.source.Node;
import java.util.List;

/** One entry of {@code vars_prompt}. Its settings may be templates. */
public record Question(String variable, Node.Mapping written) {
    static List<Question> in(Node.Mapping play) {
        return play.get("vars_prompt").map(Node::oneOrMany).orElse(List.of()).stream()
                .map(Question::read)
                .toList();
    }

    private static Question read(Node entry) {
        Node.Mapping written = Vocabulary.QUESTION.check(entry);
        Node name = written.get("name")
                .orElseThrow(() -> new InputException(entry.origin(), "name the variable to ask for with 'name:'"));
        return new Question(name.asText("'name'"), written);
    }
}
