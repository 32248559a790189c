package hpcplay.report;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Gathers the hosts that have the same thing to tell, in the order in which each thing first came. */
public final class Folded<T> {
    private final Map<T, Set<String>> hosts = new LinkedHashMap<>();

    /** False if the host has told this before. */
    public boolean add(String host, T told) {
        return hosts.computeIfAbsent(told, key -> new HashSet<>()).add(host);
    }

    public void forEach(BiConsumer<T, Set<String>> action) {
        hosts.forEach(action);
    }

    public int size() {
        return hosts.size();
    }

    public boolean isEmpty() {
        return hosts.isEmpty();
    }
}
