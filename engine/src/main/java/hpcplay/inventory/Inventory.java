package hpcplay.inventory;

import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Hosts and groups, with the variables that the inventory itself gives them. Immutable. */
public final class Inventory {
    public static final String ALL = "all";
    public static final String UNGROUPED = "ungrouped";

    record Group(List<String> hosts, List<String> children, Map<String, Value> variables) {}

    private final Map<String, Map<String, Value>> hosts;
    private final Map<String, Group> groups;
    private final Map<String, List<String>> members = new LinkedHashMap<>();
    private final Map<String, List<String>> memberships = new HashMap<>();

    Inventory(Map<String, Map<String, Value>> hosts, Map<String, Group> groups) {
        this.hosts = hosts;
        this.groups = groups;
        groups.keySet().forEach(group -> members.put(group, collectMembers(group)));
        for (String group : weakestFirst()) {
            for (String host : hostsIn(group)) {
                memberships.computeIfAbsent(host, name -> new ArrayList<>()).add(group);
            }
        }
    }

    /** Enough to match patterns against: hosts and groups as the variable {@code groups} gives them. */
    public static Inventory ofGroups(Map<String, List<String>> members) {
        Map<String, Map<String, Value>> hosts = new LinkedHashMap<>();
        Map<String, Group> groups = new LinkedHashMap<>();
        members.forEach((group, names) -> {
            groups.put(group, new Group(names, List.of(), Map.of()));
            names.forEach(name -> hosts.put(name, Map.of()));
        });
        return new Inventory(hosts, groups);
    }

    public boolean hasHost(String name) {
        return hosts.containsKey(name);
    }

    /** Every group with its hosts, those of its children included. */
    public Map<String, List<String>> groups() {
        return members;
    }

    public List<String> hostsIn(String group) {
        return members.getOrDefault(group, List.of());
    }

    /** The hosts that are written under the group itself. */
    public List<String> ownHosts(String name) {
        return name.equals(ALL) ? List.of() : group(name).hosts();
    }

    public List<String> children(String name) {
        return group(name).children();
    }

    /** A host's groups, from {@code all} to the one whose variables win. A host that is not listed has only that. */
    public List<String> groupsOf(String host) {
        return memberships.getOrDefault(host, List.of(ALL));
    }

    Map<String, Value> hostVariables(String host) {
        return hosts.getOrDefault(host, Map.of());
    }

    Map<String, Value> groupVariables(String name) {
        return group(name).variables();
    }

    private Group group(String name) {
        return groups.getOrDefault(name, new Group(List.of(), List.of(), Map.of()));
    }

    /** Breadth first, which gives Ansible's order of hosts. */
    private List<String> collectMembers(String top) {
        Set<String> found = new LinkedHashSet<>();
        Set<String> seen = new LinkedHashSet<>(List.of(top));
        Deque<String> waiting = new ArrayDeque<>(seen);
        while (!waiting.isEmpty()) {
            Group group = group(waiting.remove());
            found.addAll(group.hosts());
            group.children().stream().filter(seen::add).forEach(waiting::add);
        }
        return List.copyOf(found);
    }

    private List<String> weakestFirst() {
        Map<String, Integer> depths = new HashMap<>();
        measure(ALL, 0, depths);
        return groups.keySet().stream()
                .sorted(Comparator.<String>comparingInt(name -> depths.getOrDefault(name, 0))
                        .thenComparingLong(this::priority)
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    private void measure(String name, int depth, Map<String, Integer> depths) {
        if (depths.getOrDefault(name, -1) >= depth) return;
        depths.put(name, depth);
        group(name).children().forEach(child -> measure(child, depth + 1, depths));
    }

    private long priority(String name) {
        return Values.asLong(Values.reveal(groupVariables(name).getOrDefault("ansible_group_priority", Value.NONE)))
                .orElse(1L);
    }
}
