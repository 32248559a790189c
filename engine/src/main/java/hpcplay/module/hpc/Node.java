package hpcplay.module.hpc;

import hpcplay.value.Value;
import java.util.Locale;

/**
 * One surveyed machine.
 *
 * @param name its name in the inventory
 * @param hostname its short host name, which is its name in Slurm
 * @param fqdn its host name with the domain; empty if it has none
 */
record Node(
        String name,
        String hostname,
        String fqdn,
        Addresses addresses,
        Hardware hardware,
        SlurmVersion slurm,
        Source slurmSource,
        Confinement confinement) {

    /** Where the Slurm version comes from. */
    enum Source {
        INSTALLED,
        OFFERED,
        ASSUMED
    }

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
                Confinement.from(fields.get("confinement")));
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
                "confinement", confinement.value());
    }

    Node at(Addresses chosen) {
        return new Node(name, hostname, fqdn, chosen, hardware, slurm, slurmSource, confinement);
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
