package hpcplay.inventory;

import static hpcplay.inventory.Inventory.ALL;
import static hpcplay.inventory.Inventory.UNGROUPED;

import hpcplay.source.Definitions;
import hpcplay.source.InputException;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects hosts and groups from inventory files, and later from {@code add_host} and {@code group_by}. */
public final class InventoryBuilder {
    private static final int MAX_GROUP_DEPTH = 100;
    private static final int MAX_RANGE_ENTRIES = 1_000_000;
    private static final int MAX_HOSTS = 200_000;

    private static final class Draft {
        final Set<String> hosts = new LinkedHashSet<>();
        final Set<String> children = new LinkedHashSet<>();
        final Definitions variables = new Definitions();
        int depth;
    }

    private final Map<String, Definitions> hosts = new LinkedHashMap<>();
    private final Map<String, Draft> groups = new LinkedHashMap<>();

    private boolean secretVariables;
    private long rangeEntries;

    public InventoryBuilder() {
        draft(ALL).children.add(UNGROUPED);
        addGroup(UNGROUPED);
    }

    public void addGroup(String name) {
        groups.putIfAbsent(name, new Draft());
    }

    public void addHost(String name, String group, Map<String, Value> variables) {
        hosts.computeIfAbsent(name, key -> new Definitions()).addAll(marked(variables));
        draft(group).hosts.add(name);
    }

    public void addChild(String parent, String child, Origin origin) {
        addGroup(child);
        if (child.equals(ALL) || descendants(child).contains(parent)) {
            throw new InputException(origin, "group '" + parent + "' would contain itself through '" + child + "'");
        }
        deepen(draft(child), draft(parent).depth + 1, origin);
        draft(parent).children.add(child);
    }

    /** Adds the hosts of one range. Each range is bounded, but a short file can hold many. */
    void addHosts(List<String> names, String group, Map<String, Value> variables, Origin origin) {
        if (names.size() > 1) rangeEntries += names.size() * (1L + variables.size());
        if (rangeEntries > MAX_RANGE_ENTRIES) {
            throw new InputException(
                    origin,
                    "the ranges give more than " + MAX_RANGE_ENTRIES
                            + " hosts and variables in all; put shared variables on a group");
        }
        names.forEach(name -> addHost(name, group, variables));
        if (hosts.size() > MAX_HOSTS)
            throw new InputException(origin, "the inventory has more than " + MAX_HOSTS + " hosts");
    }

    void addVariables(String group, Map<String, Value> variables) {
        draft(group).variables.addAll(marked(variables));
    }

    /** Reads an encrypted inventory. The names of hosts and groups cannot be kept secret. */
    void withSecretVariables(Runnable reading) {
        secretVariables = true;
        try {
            reading.run();
        } finally {
            secretVariables = false;
        }
    }

    boolean hasGroup(String name) {
        return groups.containsKey(name);
    }

    Set<String> groupNames() {
        return Set.copyOf(groups.keySet());
    }

    Set<String> hostNames() {
        return Set.copyOf(hosts.keySet());
    }

    /** Gives a host the variables that it does not have yet. */
    void addDefaults(String host, Map<String, Value> variables) {
        Definitions own = hosts.computeIfAbsent(host, key -> new Definitions());
        variables.forEach((name, value) -> {
            if (!own.containsKey(name)) own.addAll(Map.of(name, value));
        });
    }

    public Inventory build() {
        Set<String> topLevel = new LinkedHashSet<>(groups.keySet());
        Set<String> ungrouped = new LinkedHashSet<>(hosts.keySet());
        groups.forEach((name, group) -> {
            topLevel.removeAll(group.children);
            if (!name.equals(ALL) && !name.equals(UNGROUPED)) ungrouped.removeAll(group.hosts);
        });
        topLevel.remove(ALL);

        Map<String, Inventory.Group> built = new LinkedHashMap<>();
        groups.forEach((name, group) -> {
            Set<String> children = new LinkedHashSet<>(group.children);
            if (name.equals(ALL)) children.addAll(topLevel);
            List<String> own = List.copyOf(name.equals(UNGROUPED) ? ungrouped : group.hosts);
            built.put(name, new Inventory.Group(own, List.copyOf(children), Definitions.copyOf(group.variables)));
        });
        Map<String, Map<String, Value>> variables = new LinkedHashMap<>();
        hosts.forEach((name, own) -> variables.put(name, Definitions.copyOf(own)));
        return new Inventory(variables, built);
    }

    private Map<String, Value> marked(Map<String, Value> variables) {
        return secretVariables ? Definitions.copyOf(variables).map(Values::decrypted) : variables;
    }

    private Draft draft(String name) {
        return groups.computeIfAbsent(name, key -> new Draft());
    }

    private Set<String> descendants(String top) {
        Set<String> seen = new HashSet<>(List.of(top));
        Deque<String> waiting = new ArrayDeque<>(seen);
        while (!waiting.isEmpty()) {
            draft(waiting.remove()).children.stream().filter(seen::add).forEach(waiting::add);
        }
        return seen;
    }

    private void deepen(Draft group, int depth, Origin origin) {
        if (depth <= group.depth) return;
        if (depth > MAX_GROUP_DEPTH)
            throw new InputException(origin, "groups are nested more than " + MAX_GROUP_DEPTH + " deep");
        group.depth = depth;
        group.children.forEach(child -> deepen(draft(child), depth + 1, origin));
    }
}
