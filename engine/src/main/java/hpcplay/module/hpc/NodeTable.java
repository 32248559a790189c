package hpcplay.module.hpc;

import java.util.Map;

/** The nodes of a slurm.conf one by one, for comparing them with another's. */
record NodeTable(Map<String, Map<String, String>> nodes) {
    static NodeTable parse(String config) {
        return new NodeTable(SlurmConf.parse(config).nodes());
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
        return nodes.getOrDefault(name, Map.of()).getOrDefault("Gres", "");
    }

    private Map<String, String> withoutFeatures(String name) {
        Map<String, String> keys = SlurmConf.anyCase();
        keys.putAll(nodes.getOrDefault(name, Map.of()));
        keys.remove("Features");
        return keys;
    }
}
