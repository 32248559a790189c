package hpcplay.cli;

import static java.util.Objects.requireNonNullElse;

import hpcplay.inventory.HostPattern;
import hpcplay.inventory.Inventory;
import hpcplay.inventory.InventorySources;
import hpcplay.inventory.InventoryVariables;
import hpcplay.report.Colour;
import hpcplay.source.Documents;
import hpcplay.source.Json;
import hpcplay.source.Masking;
import hpcplay.source.Spelling;
import hpcplay.value.NodeSet;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows an inventory in the shapes that ansible-inventory does, with secrets masked. */
@Command(
        name = "inventory",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Shows the inventory's groups, hosts and variables.")
final class InventoryCommand implements Callable<Integer> {
    /** They tell where a host was read from, and are not of the user's making. */
    private static final List<String> OWN_VARIABLES = List.of("inventory_file", "inventory_dir");

    private final Surroundings surroundings;

    @Parameters(arity = "0..1", paramLabel = "GROUP", description = "Where the graph starts (all).")
    private @Nullable String top;

    @Option(
            names = "--graph",
            description = "Draw the groups as a tree, which is the default. A terminal gets the hosts folded.")
    private boolean graph;

    @Option(names = "--list", description = "Print every group, and each host's variables, as JSON.")
    private boolean list;

    @Option(names = "--host", paramLabel = "HOST", description = "Print this host's variables as JSON.")
    private @Nullable String host;

    @Option(
            names = "--playbook-dir",
            paramLabel = "DIR",
            description = "Also read group_vars and host_vars in this folder.")
    private @Nullable Path playbookFolder;

    @Mixin
    private InventoryOptions inventories = new InventoryOptions();

    @Mixin
    private VaultOptions vault = new VaultOptions();

    InventoryCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() {
        if (Stream.of(graph || top != null, list, host != null)
                        .filter(chosen -> chosen)
                        .count()
                > 1) throw new UsageException("give only one of --graph [GROUP], --list and --host");
        if (playbookFolder != null && !Files.isDirectory(playbookFolder))
            throw new UsageException("there is no folder '" + playbookFolder + "'");
        Configuration configuration = Configuration.find(surroundings);
        inventories.check(configuration);
        Documents documents = new Documents(surroundings::warn, vault.given(configuration, surroundings));
        InventorySources sources = inventories.load(configuration, documents);
        if (sources.names().isEmpty()) throw new UsageException("name an inventory with -i, or in ansible.cfg");
        Inventory inventory = sources.builder().build();
        List<Path> folders = Stream.concat(sources.folders().stream(), Stream.ofNullable(playbookFolder))
                .toList();
        InventoryVariables variables = new InventoryVariables(inventory, folders, documents);
        if (host != null) {
            requireHost(host, sources);
            print(Values.from(variablesOf(host, variables)));
        } else if (list) {
            print(listing(inventory, variables));
        } else {
            printGraph(inventory, requireNonNullElse(top, Inventory.ALL));
        }
        return ExitCode.OK;
    }

    static void requireHost(String host, InventorySources sources) {
        Inventory inventory = sources.builder().build();
        if (inventory.hasHost(host) || HostPattern.isImplicitlyLocal(host, inventory)) return;
        String hint = Spelling.suggestion(host, inventory.hostsIn(Inventory.ALL));
        if (inventory.groups().containsKey(host)) hint = "; that is a group, so name one of its hosts";
        if (sources.names().isEmpty()) hint = "; name an inventory with -i";
        throw new UsageException("there is no host '" + host + "'" + hint);
    }

    private static Map<String, Value> variablesOf(String host, InventoryVariables variables) {
        Map<String, Value> merged = new TreeMap<>();
        variables.of(host).forEach(merged::putAll);
        merged.keySet().removeAll(OWN_VARIABLES);
        merged.replaceAll(Masking::of);
        return merged;
    }

    private static Value listing(Inventory inventory, InventoryVariables variables) {
        Map<String, Object> hostvars = new HashMap<>();
        for (String host : inventory.hostsIn(Inventory.ALL)) {
            Map<String, Value> own = variablesOf(host, variables);
            if (!own.isEmpty()) hostvars.put(host, own);
        }
        Map<String, Object> listing = new HashMap<>(Map.of("_meta", Map.of("hostvars", hostvars)));
        for (String group : inventory.groups().keySet()) {
            Map<String, List<String>> parts =
                    new HashMap<>(Map.of("hosts", inventory.ownHosts(group), "children", inventory.children(group)));
            parts.values().removeIf(List::isEmpty);
            if (!parts.isEmpty()) listing.put(group, parts);
        }
        return Values.from(listing);
    }

    /** Outside ASCII all is escaped, so that no text can steer a terminal and the JSON stays whole. */
    private void print(Value value) {
        surroundings.out().line(Colour.PLAIN, Json.write(value, new Json.Format("    ", true, true, false, true)));
    }

    private void printGraph(Inventory inventory, String group) {
        if (!inventory.groups().containsKey(group))
            throw new UsageException("there is no group '" + group + "'"
                    + Spelling.suggestion(group, inventory.groups().keySet()));
        printGroup(inventory, group, 0);
    }

    private void printGroup(Inventory inventory, String group, int depth) {
        surroundings.out().line(Colour.PLAIN, branch(depth) + "@" + group + ":");
        inventory.children(group).forEach(child -> printGroup(inventory, child, depth + 1));
        List<String> hosts = inventory.ownHosts(group);
        (surroundings.isWatched() ? NodeSet.split(NodeSet.fold(hosts)) : hosts)
                .forEach(name -> surroundings.out().line(Colour.PLAIN, branch(depth + 1) + name));
    }

    private static String branch(int depth) {
        return depth == 0 ? "" : "  |".repeat(depth) + "--";
    }
}
