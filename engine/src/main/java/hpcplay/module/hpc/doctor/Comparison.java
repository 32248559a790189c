package hpcplay.module.hpc.doctor;

import static java.util.stream.Collectors.joining;

import hpcplay.module.hpc.Fields;
import hpcplay.module.hpc.SlurmVersion;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The faults that show only between hosts. Each host is compared with the first, which is the head if that answered. */
final class Comparison {
    /** Beyond this, times in logs, accounting and builds on shared storage go wrong. munge gives up at 300. */
    private static final long CLOCK_SECONDS = 10;

    private static final int MOST_SHOWN = 3;

    private final Map<String, Fields> hosts;
    private final String first;
    private final Fields reference;
    private final BiConsumer<String, Finding> findings;

    Comparison(Map<String, Fields> hosts, BiConsumer<String, Finding> findings) {
        this.hosts = hosts;
        this.first = hosts.keySet().iterator().next();
        this.reference = hosts.values().iterator().next();
        this.findings = findings;
    }

    void run() {
        hosts.forEach((name, host) -> {
            Stream.of(key(host), clock(host), config(host), version(host), users(host))
                    .flatMap(Optional::stream)
                    .forEach(finding -> findings.accept(name, finding));
            if (!name.equals(first)) sharedState(host).ifPresent(finding -> findings.accept(name, finding));
            ports(name, host);
        });
    }

    /** The two texts, if both hosts have one and they differ. */
    private Optional<List<String>> differing(Fields host, String field) {
        if (host.find(field).isEmpty() || reference.find(field).isEmpty()) return Optional.empty();
        return Optional.of(List.of(host.text(field), reference.text(field)))
                .filter(both -> !both.get(0).equals(both.get(1)));
    }

    private Optional<Finding> key(Fields host) {
        return differing(host, "key")
                .map(both -> new Finding(
                        "munge key on disk",
                        "Its /etc/munge/munge.key is not that of " + first
                                + ". Once munge has read it, the two reject each other.",
                        "Copy the key of " + first + " over SSH, then restart munge and Slurm's daemons."));
    }

    private Optional<Finding> clock(Fields host) {
        long ahead = host.number("ahead_least") - reference.number("ahead_most");
        long behind = reference.number("ahead_least") - host.number("ahead_most");
        if (Math.max(ahead, behind) < CLOCK_SECONDS) return Optional.empty();
        return Optional.of(new Finding(
                "clock",
                "Its clock is at least %d s %s that of %s. From 300 s on, munge rejects its credentials."
                        .formatted(Math.max(ahead, behind), ahead > 0 ? "ahead of" : "behind", first),
                "Let both follow one time server; 'chronyc tracking' shows whether they do."));
    }

    private Optional<Finding> config(Fields host) {
        return differing(host, "config").map(both -> {
            List<String> here = both.get(0).lines().toList();
            List<String> there = both.get(1).lines().toList();
            Stream<String> added =
                    here.stream().filter(line -> !there.contains(line)).map(line -> "it has " + line);
            Stream<String> lacking =
                    there.stream().filter(line -> !here.contains(line)).map(line -> "it lacks " + line);
            String lines = Stream.concat(added, lacking).limit(MOST_SHOWN).collect(joining("; "));
            return new Finding(
                    "slurm.conf differs",
                    "Its slurm.conf is not that of " + first + ": " + (lines.isEmpty() ? "the order differs" : lines)
                            + ".",
                    "Give every node the same file, then run 'scontrol reconfigure'.");
        });
    }

    private Optional<Finding> version(Fields host) {
        return differing(host, "version").map(both -> {
            SlurmVersion here = SlurmVersion.parse(both.get(0));
            SlurmVersion there = SlurmVersion.parse(both.get(1));
            boolean works = host.words("running").equals(List.of("slurmdbd")) ? here.serves(there) : there.serves(here);
            return new Finding(
                    "Slurm versions",
                    "It has Slurm %s, and %s has %s. %s"
                            .formatted(
                                    here,
                                    first,
                                    there,
                                    works
                                            ? "That is meant only for the time of an upgrade."
                                            : "They cannot work together."),
                    "Bring all to one version: slurmdbd first, then the controllers, then the rest. upgrade.yml does that.");
        });
    }

    private Optional<Finding> users(Fields host) {
        Map<String, String> there = ids(reference);
        List<String> differing = new ArrayList<>();
        ids(host).forEach((user, ids) -> {
            if (!there.getOrDefault(user, ids).equals(ids))
                differing.add("%s is %s here and %s on %s".formatted(user, ids, there.get(user), first));
        });
        if (differing.isEmpty()) return Optional.empty();
        String more = differing.size() > MOST_SHOWN ? "; and " + (differing.size() - MOST_SHOWN) + " more" : "";
        return Optional.of(new Finding(
                "user ids",
                differing.stream().limit(MOST_SHOWN).collect(joining("; ")) + more
                        + ". Slurm and NFS go by the number, so jobs run as somebody else.",
                "Renumber with 'usermod -u' and 'groupmod -g' while the account has no process, and chown its files."));
    }

    private static Map<String, String> ids(Fields host) {
        Map<String, String> ids = new LinkedHashMap<>();
        host.text("users").lines().map(line -> line.split(":", 2)).forEach(row -> ids.put(row[0], row[row.length - 1]));
        return ids;
    }

    private Optional<Finding> sharedState(Fields host) {
        if (host.find("state_stamp").isEmpty() || reference.find("state_stamp").isEmpty()) return Optional.empty();
        boolean apart = differing(host, "state_stamp").isPresent();
        boolean servedByPrimary = reference.text("state_source").isEmpty()
                && !host.text("state_source").isEmpty();
        if (!apart && !servedByPrimary) return Optional.empty();
        return Optional.of(
                new Finding(
                        "backup controller",
                        (apart
                                        ? "It does not see the saved jobs of " + first
                                        : "The saved jobs lie on the own disk of " + first)
                                + ", so it would take over without them, and kill every job.",
                        "Put StateSaveLocation on storage that both mount from a third machine. Until then, stop this slurmctld."));
    }

    /** A port is not to blame if its host is down or its daemon does not run. Those are findings of their own. */
    private void ports(String from, Fields host) {
        for (Value written : host.find("shut").isPresent() ? host.items("shut") : List.<Value>of()) {
            Fields door = new Fields("a port", written);
            String daemon = door.text("daemon");
            hosts.forEach((to, target) -> {
                boolean there = target.text("name").equals(door.text("node").split("\\.", 2)[0]);
                if (!there || !(daemon.equals("srun") || target.words("running").contains(daemon))) return;
                // It goes to the one of many, so that hosts which are cut off alike share it.
                String port = "TCP port %s, for %s,".formatted(door.text("port"), daemon);
                if (daemon.equals("slurmctld")) findings.accept(from, blocked("It cannot reach " + port + " on " + to));
                else findings.accept(to, blocked("Its " + port + " cannot be reached from " + from));
            });
        }
    }

    private static Finding blocked(String cause) {
        return new Finding(
                "blocked port",
                cause + ".",
                "Open it to the cluster's nodes in the firewalls between them, and check the address in slurm.conf.");
    }
}
