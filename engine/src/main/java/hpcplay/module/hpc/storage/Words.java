package hpcplay.module.hpc.storage;

import static java.util.stream.Collectors.joining;

import hpcplay.value.NodeSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lists, as messages give them. */
final class Words {
    private Words() {}

    static String some(Collection<?> things, int most, String separator) {
        String named = things.stream().limit(most).map(Object::toString).collect(joining(separator));
        return things.size() > most ? named + separator + "and " + (things.size() - most) + " more" : named;
    }

    /** One line for each thing that is said, after the hosts that it is said of. */
    static List<String> byHosts(Map<String, List<String>> saidOfHost) {
        Map<String, List<String>> hosts = new LinkedHashMap<>();
        saidOfHost.forEach((host, lines) -> lines.forEach(
                line -> hosts.computeIfAbsent(line, key -> new ArrayList<>()).add(host)));
        return hosts.entrySet().stream()
                .map(entry -> "On " + NodeSet.fold(entry.getValue()) + ", " + entry.getKey())
                .toList();
    }
}
