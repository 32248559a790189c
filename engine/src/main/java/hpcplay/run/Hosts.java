package hpcplay.run;

import hpcplay.host.Disturbances;
import hpcplay.inventory.Inventory;
import hpcplay.inventory.InventorySources;
import hpcplay.inventory.InventoryVariables;
import hpcplay.module.api.Directive;
import hpcplay.source.Documents;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The inventory as it stands, with each host's state. {@code add_host} and {@code group_by} change it between tasks. */
final class Hosts {
    private final InventorySources sources;
    private final Documents documents;
    private final boolean dryRun;
    private final Map<String, HostState> states = new ConcurrentHashMap<>();
    private final Disturbances disturbances = new Disturbances();
    private final Set<Path> unfetched = ConcurrentHashMap.newKeySet();
    private volatile Map<Path, InventoryVariables> variables = new ConcurrentHashMap<>();
    private volatile Map<String, Map<String, Value>> identities = new ConcurrentHashMap<>();
    private volatile Inventory inventory;
    private volatile Value groups;

    Hosts(InventorySources sources, Documents documents, boolean dryRun) {
        this.dryRun = dryRun;
        this.sources = sources;
        this.documents = documents;
        this.inventory = sources.builder().build();
        this.groups = Values.from(inventory.groups());
    }

    Inventory inventory() {
        return inventory;
    }

    /** The variable {@code groups}. */
    Value groups() {
        return groups;
    }

    HostState state(String name) {
        return states.computeIfAbsent(name, key -> new HostState(key, dryRun, disturbances));
    }

    /** The files that a dry run has only pretended to fetch from the hosts. */
    Set<Path> unfetched() {
        return unfetched;
    }

    /** A host's layers from the inventory, with the {@code group_vars} and {@code host_vars} of this playbook. */
    List<Map<String, Value>> inventoryVariables(String host, Path playbookFolder) {
        return variables.computeIfAbsent(playbookFolder, this::readVariables).of(host);
    }

    /** The variables that tell a host's name and groups. */
    Map<String, Value> identity(String host) {
        return identities.computeIfAbsent(host, this::identify);
    }

    private Map<String, Value> identify(String host) {
        List<String> names = inventory.groupsOf(host).stream().skip(1).sorted().toList();
        int dot = host.indexOf('.');
        Map<String, Value> identity = new LinkedHashMap<>();
        identity.put("inventory_hostname", Value.of(host));
        identity.put(
                "inventory_hostname_short",
                Value.of(dot < 0 || host.matches("[\\d.]+") ? host : host.substring(0, dot)));
        identity.put("group_names", Values.from(names));
        return identity;
    }

    Disturbances disturbances() {
        return disturbances;
    }

    Recap recap() {
        Map<String, Tally> tallies = new TreeMap<>();
        states.forEach((name, state) -> tallies.put(name, state.tally()));
        tallies.values().removeIf(Tally.NONE::equals);
        return new Recap(
                tallies,
                states.values().stream()
                        .filter(HostState::dropped)
                        .map(HostState::name)
                        .sorted()
                        .toList());
    }

    void add(Directive.AddHost host) {
        sources.builder().addHost(host.name(), Inventory.UNGROUPED, host.variables());
        host.groups().forEach(group -> sources.builder().addHost(host.name(), group, Map.of()));
    }

    void join(String host, Directive.JoinGroup join, Origin origin) {
        sources.builder().addHost(host, join.group(), Map.of());
        join.parents().forEach(parent -> sources.builder().addChild(parent, join.group(), origin));
    }

    /** Makes what was added and joined visible. */
    void rebuild() {
        inventory = sources.builder().build();
        groups = Values.from(inventory.groups());
        // New maps, and last, so that a free host's task cannot put what it read from the old inventory into one.
        identities = new ConcurrentHashMap<>();
        variables = new ConcurrentHashMap<>();
    }

    private InventoryVariables readVariables(Path playbookFolder) {
        List<Path> folders = new ArrayList<>(sources.folders());
        folders.add(playbookFolder);
        return new InventoryVariables(inventory, folders, documents);
    }
}
