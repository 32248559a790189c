package hpcplay.playbook;

import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.source.Spelling;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Optional;

/** Checks the values of keywords, as far as they are not templates. */
final class Settings {
    private static final List<String> SWITCHES = List.of(
            "any_errors_fatal",
            "become",
            "check_mode",
            "delegate_facts",
            "diff",
            "force_handlers",
            "gather_facts",
            "ignore_errors",
            "ignore_unreachable",
            "no_log",
            "run_once");
    private static final List<String> COUNTS = List.of("async", "poll", "port", "retries", "throttle", "timeout");

    private Settings() {}

    static void check(Node.Mapping mapping) {
        for (String keyword : SWITCHES) {
            literal(mapping, keyword)
                    .filter(node -> Values.asBoolean(node.value()).isEmpty())
                    .ifPresent(node -> refuse(keyword, node, "true or false"));
        }
        for (String keyword : COUNTS) {
            literal(mapping, keyword)
                    .filter(node -> Values.asLong(node.value()).isEmpty())
                    .ifPresent(node -> refuse(keyword, node, "a whole number"));
        }
        mapping.get("register")
                .filter(node -> !node.asText("'register'").matches("[A-Za-z_]\\w*"))
                .ifPresent(node -> refuse("register", node, "a variable's name, of letters, digits and '_'"));
        mapping.get("vars").ifPresent(vars -> vars.asMapping("'vars'"));
        requireOneOf(mapping, "become_method", List.of("sudo", "ansible.builtin.sudo"));
    }

    static void requireOneOf(Node.Mapping mapping, String keyword, List<String> choices) {
        Optional<Node> setting = literal(mapping, keyword);
        if (setting.isEmpty()) return;
        String written = setting.get().asText("'" + keyword + "'");
        if (choices.contains(written)) return;
        List<String> plain =
                choices.stream().filter(name -> !name.contains(".")).toList();
        throw new InputException(
                setting.get().origin(),
                "hpcplay supports only %s as '%s', not '%s'%s"
                        .formatted(String.join(", ", plain), keyword, written, Spelling.suggestion(written, plain)));
    }

    private static Optional<Node> literal(Node.Mapping mapping, String keyword) {
        return mapping.get(keyword)
                .filter(node -> !(node.value() instanceof Value.Template || node.value() instanceof Value.Secret));
    }

    private static void refuse(String keyword, Node node, String expected) {
        throw new InputException(
                node.origin(), "'" + keyword + "' must be " + expected + ", not " + PythonText.repr(node.value()));
    }
}
