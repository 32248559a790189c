package hpcplay.module.hpc.users;

import hpcplay.host.HostFailure;
import hpcplay.value.NodeSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What stands in the way of a plan and what to know about it, each said once with the hosts that it is true of. */
final class Findings {
    private final Map<String, Set<String>> refusals = new LinkedHashMap<>();
    private final Map<String, Set<String>> notes = new LinkedHashMap<>();

    void refuse(String message) {
        refuse(List.of(), message);
    }

    void refuse(HostAccounts host, String message) {
        refuse(List.of(host.host()), message);
    }

    void refuse(Collection<String> hosts, String message) {
        refusals.computeIfAbsent(message, key -> new HashSet<>()).addAll(hosts);
    }

    void note(HostAccounts host, String message) {
        note(List.of(host.host()), message);
    }

    void note(Collection<String> hosts, String message) {
        notes.computeIfAbsent(message, key -> new HashSet<>()).addAll(hosts);
    }

    /** The notes, if nothing was refused. */
    List<String> verdict() {
        if (refusals.isEmpty()) return sentences(notes);
        throw new HostFailure("The users cannot be set up as listed, so nothing is changed:\n- "
                + String.join("\n- ", sentences(refusals)));
    }

    private static List<String> sentences(Map<String, Set<String>> findings) {
        return findings.entrySet().stream()
                .map(entry -> (entry.getValue().isEmpty() ? "" : "On " + NodeSet.fold(entry.getValue()) + ", ")
                        + entry.getKey() + ".")
                .toList();
    }
}
