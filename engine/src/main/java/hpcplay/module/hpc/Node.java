package hpcplay.module.hpc;

import hpcplay.module.hpc.gres.Findings;
import hpcplay.module.hpc.gres.NodeGres;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One surveyed machine.
 *
 * @param name its name in the inventory
 * @param hostname its short host name, which is its name in Slurm
 * @param fqdn its host name with the domain; empty if it has none
 * @param features what jobs can ask for with {@code --constraint}
 */
record Node(
        String name,
        String hostname,
        String fqdn,
        Addresses addresses,
        Hardware hardware,
        SlurmVersion slurm,
        Source slurmSource,
        Confinement confinement,
        List<String> features,
        NodeGres gres,
        Findings findings) {

    /** Where the Slurm version comes from. */
    enum Source {
        INSTALLED,
        OFFERED,
        ASSUMED
    }

    /** Older rosters have no features and no resources, and no roster has findings. */
    static Node from(Value value) {
        Fields fields = new Fields("a node's survey", value);
        return new Node(
                fields.text("name"),
                fields.text("hostname"),
                fields.text("fqdn"),
                Addresses.from(fields.get("addresses")),
                Hardware.from(fields.get("hardware")),
                SlurmVersion.parse(fields.text("slurm_version")),
                source(fields),
                Confinement.from(fields.get("confinement")),
                fields.words("features"),
                fields.find("gres").map(NodeGres::from).orElse(NodeGres.NONE),
                fields.find("findings").map(Findings::from).orElse(Findings.NONE));
    }

    Value value() {
        return Fields.of(
                "name", name,
                "hostname", hostname,
                "fqdn", fqdn,
                "addresses", addresses.value(),
                "hardware", hardware.value(),
                "slurm_version", slurm.toString(),
                "slurm_source", slurmSource.name().toLowerCase(Locale.ROOT),
                "confinement", confinement.value(),
                "features", features,
                "gres", gres.value());
    }

    /** What the survey hands to the plan. */
    Value valueWithFindings() {
        Map<String, Value> fields = new LinkedHashMap<>(((Value.Dict) value()).fields());
        fields.put("findings", findings.value());
        return Value.Dict.of(fields);
    }

    Node settled(NodeGres decided) {
        return new Node(
                name,
                hostname,
                fqdn,
                addresses,
                hardware,
                slurm,
                slurmSource,
                confinement,
                features,
                decided,
                Findings.NONE);
    }

    Node at(Addresses chosen) {
        return new Node(
                name, hostname, fqdn, chosen, hardware, slurm, slurmSource, confinement, features, gres, findings);
    }

    /** The cluster address, once the roster has chosen it. */
    String address() {
        return addresses.reached();
    }

    private static Source source(Fields fields) {
        for (Source source : Source.values()) {
            if (source.name().equalsIgnoreCase(fields.text("slurm_source"))) return source;
        }
        throw fields.wrong("slurm_source", "installed, offered or assumed");
    }
}
