package hpcplay.playbook;

import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.source.Spelling;
import hpcplay.source.Warnings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads {@code module_defaults}. An inner entry for a module or group replaces an outer one whole, as in Ansible. */
record ModuleDefaults(ModuleCatalog modules) {
    /** The action groups that hold a module of ours, each with the start of its modules' names. */
    private static final Map<String, String> GROUPS =
            Map.of("group/community.mysql.all", "mysql_", "group/community.postgresql.all", "postgresql_");

    /** Ansible's general modules hand the work to these, and take their defaults. Ours do the work themselves. */
    private static final Map<String, List<String>> BACK_ENDS =
            Map.of("package", List.of("apt", "dnf", "yum", "zypper"), "service", List.of("systemd", "systemd_service"));

    /** Checks the names in the keyword, if the play, role, block or task has it. */
    void check(Node.Mapping written) {
        written.get(Keyword.MODULE_DEFAULTS.written()).stream()
                .flatMap(ModuleDefaults::entries)
                .forEach(this::subject);
    }

    /** The defaults in force for a module: its group's, and then its own. */
    List<Node> of(String module, Scope scope) {
        Map<String, Node> inForce = inForce(scope);
        List<Node> found = new ArrayList<>();
        inForce.forEach((subject, node) -> {
            if (GROUPS.containsKey(subject) && module.startsWith(GROUPS.get(subject))) found.add(node);
        });
        if (inForce.containsKey(module)) found.add(inForce.get(module));
        return found;
    }

    void warnIfPassedOver(String module, Scope scope, Warnings warnings) {
        inForce(scope).forEach((subject, node) -> {
            if (!BACK_ENDS.getOrDefault(module, List.of()).contains(subject)) return;
            warnings.warn(
                    node.origin(),
                    "the defaults for '%s' do not reach '%s' tasks; write '%s' there"
                            .formatted(subject, module, subject));
        });
    }

    private Map<String, Node> inForce(Scope scope) {
        Map<String, Node> inForce = new LinkedHashMap<>();
        scope.settings(Keyword.MODULE_DEFAULTS).stream()
                .flatMap(ModuleDefaults::entries)
                .forEach(entry -> inForce.put(subject(entry), entry.node()));
        return inForce;
    }

    private static Stream<Node.Entry> entries(Node setting) {
        return setting.oneOrMany().stream().flatMap(node -> node.asMapping("'module_defaults'").entries().stream());
    }

    /** The group, or the module's short name. */
    private String subject(Node.Entry entry) {
        String name = entry.name();
        if (GROUPS.containsKey(name)) return name;
        if (name.startsWith("group/")) {
            throw new InputException(
                    entry.key().origin(),
                    "hpcplay has no module in '%s'; it knows %s"
                            .formatted(name, String.join(" and ", new TreeSet<>(GROUPS.keySet()))));
        }
        return modules.find(name.matches("(ansible\\.\\w+\\.)?gather_facts") ? "setup" : name)
                .map(ModuleCatalog.Signature::name)
                .orElseThrow(() -> new InputException(
                        entry.key().origin(),
                        "there is no module '" + name + "'" + Spelling.suggestion(name, modules.names())));
    }
}
