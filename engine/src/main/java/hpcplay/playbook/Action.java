package hpcplay.playbook;

import hpcplay.source.Node;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A module and its arguments as written.
 *
 * @param module the short name
 * @param bundles templates that each give a whole mapping of arguments; named arguments win over them
 * @param defaults from {@code module_defaults}, weakest first; they stand in for arguments that are not given
 */
public record Action(String module, Map<String, Node> arguments, List<Node> bundles, List<Action> defaults) {
    public Optional<Node> argument(String name) {
        return Optional.ofNullable(arguments.get(name));
    }

    public Optional<Node> argumentOrDefault(String name) {
        return argument(name)
                .or(() -> defaults.stream()
                        .flatMap(each -> each.argument(name).stream())
                        .reduce((weak, strong) -> strong));
    }

    public boolean isInclude() {
        return module.equals("include_tasks") || module.equals("include_role");
    }

    boolean isImport() {
        return module.equals("import_tasks") || module.equals("import_role");
    }
}
