package hpcplay.inventory;

import hpcplay.source.Definitions;
import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.source.Spelling;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads an inventory in Ansible's YAML format. */
final class YamlInventory {
    private static final List<String> SECTIONS = List.of("hosts", "children", "vars");

    private YamlInventory() {}

    static void read(Node document, InventoryBuilder inventory) {
        Node.Mapping groups = document.asMapping("an inventory");
        Optional<Node> plugin = groups.get("plugin").filter(Node.Scalar.class::isInstance);
        if (plugin.isPresent()) {
            throw new InputException(
                    plugin.get().origin(),
                    "this configures the inventory plugin '" + plugin.get().asText("'plugin'")
                            + "', and hpcplay loads no Python plugins; use what 'ansible-inventory --list --yaml' prints,"
                            + " or a script that runs 'ansible-inventory --list'");
        }
        groups.entries().forEach(group -> group(group, inventory));
    }

    private static void group(Node.Entry group, InventoryBuilder inventory) {
        String name = group.name();
        inventory.addGroup(name);
        for (Node.Entry section : group.node().asMapping("group '" + name + "'").entries()) {
            switch (section.name()) {
                case "vars" -> inventory.addVariables(name, variables(section.node(), "'vars'"));
                case "hosts" -> named(section).forEach(host -> host(host, name, inventory));
                case "children" -> named(section).forEach(child -> child(child, name, inventory));
                default ->
                    throw new InputException(
                            section.key().origin(),
                            "a group has 'hosts', 'children' and 'vars', not '" + section.name() + "'"
                                    + Spelling.suggestion(section.name(), SECTIONS));
            }
        }
    }

    private static void host(Node.Entry host, String group, InventoryBuilder inventory) {
        Map<String, Value> own = variables(host.node(), "the variables of '" + host.name() + "'");
        HostRanges.add(inventory, host.name(), group, own, host.key().origin());
    }

    private static void child(Node.Entry child, String parent, InventoryBuilder inventory) {
        inventory.addChild(parent, child.name(), child.key().origin());
        group(child, inventory);
    }

    /** A section's entries; a single name may stand alone. */
    private static List<Node.Entry> named(Node.Entry section) {
        if (section.node() instanceof Node.Scalar name && !name.isNull()) {
            return List.of(new Node.Entry(name, new Node.Scalar(Value.NONE, name.origin())));
        }
        return section.node().asMapping("'" + section.name() + "'").entries();
    }

    private static Map<String, Value> variables(Node node, String what) {
        return Definitions.of(node.asMapping(what));
    }
}
