package hpcplay.module.hpc;

import hpcplay.value.NodeSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The nodes of a slurm.conf one by one, however its lines group them. Keys are in lower case. */
record NodeTable(Map<String, Map<String, String>> nodes) {
    static NodeTable parse(String config) {
        Map<String, Map<String, String>> nodes = new HashMap<>();
        for (String line : config.lines().map(String::strip).toList()) {
            if (!line.matches("(?i)NodeName=.*")) continue;
            Map<String, String> keys = new HashMap<>();
            for (String word : line.split("\\s+", -1)) {
                String[] keyAndValue = word.split("=", 2);
                keys.put(keyAndValue[0].toLowerCase(Locale.ROOT), keyAndValue[keyAndValue.length - 1]);
            }
            List<String> names = NodeSet.unfold(keys.getOrDefault("nodename", ""));
            List<String> addresses = NodeSet.split(keys.getOrDefault("nodeaddr", ""));
            for (int i = 0; i < names.size(); i++) {
                Map<String, String> node = new HashMap<>(keys);
                node.remove("nodename");
                if (addresses.size() == names.size()) node.put("nodeaddr", addresses.get(i));
                nodes.put(names.get(i), node);
            }
        }
        return new NodeTable(nodes);
    }

    boolean sameNames(NodeTable other) {
        return nodes.keySet().equals(other.nodes.keySet());
    }

    /** Whether the nodes that both have are given the same generic resources. */
    boolean sameGres(NodeTable other) {
        return nodes.keySet().stream()
                .filter(other.nodes::containsKey)
                .allMatch(name -> gres(name).equals(other.gres(name)));
    }

    boolean sameButForFeatures(NodeTable other) {
        return sameNames(other)
                && nodes.keySet().stream()
                        .allMatch(name -> withoutFeatures(name).equals(other.withoutFeatures(name)));
    }

    private String gres(String name) {
        return nodes.getOrDefault(name, Map.of()).getOrDefault("gres", "");
    }

    private Map<String, String> withoutFeatures(String name) {
        Map<String, String> keys = new HashMap<>(nodes.getOrDefault(name, Map.of()));
        keys.remove("features");
        return keys;
    }
}
