package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.value.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A machine's IPv4 addresses, loopback aside.
 *
 * @param reached the one that the inventory reaches it by; empty if that is none of them
 * @param routed the one that its default route leaves from; empty if there is none
 */
record Addresses(List<Network> all, String reached, String routed) {
    /** The target is what the inventory connects to, and is empty for the local connection. */
    static Addresses measure(Report report, String target) {
        List<Network> all = networks(report.findAll("addresses", " inet (?!127\\.)(\\S+)"));
        // A DNS name, an ssh alias and a floating address all end at the address that sshd saw.
        Optional<String> seenBySshd = report.find("connection", "^\\S+ \\S+ (\\S+)");
        String reached = Stream.concat(Stream.of(target), seenBySshd.stream())
                .filter(address -> !target.isEmpty()
                        && all.stream().anyMatch(own -> own.address().equals(address)))
                .findFirst()
                .orElse("");
        String routed = report.find("default route", " dev (\\S+)")
                .flatMap(device -> report.find("addresses", "^\\d+: \\Q" + device + "\\E +inet ([\\d.]+)"))
                .orElse("");
        return new Addresses(all, reached, routed);
    }

    static Addresses from(Value value) {
        Fields fields = new Fields("a node's addresses", value);
        return new Addresses(networks(fields.texts("all")), fields.text("reached"), fields.text("routed"));
    }

    Value value() {
        return Fields.of("all", all.stream().map(Network::toString).toList(), "reached", reached, "routed", routed);
    }

    /** Narrows these to the cluster address. The peers are the addresses that the other nodes are reached by. */
    Addresses choose(String host, Optional<Network> clusterNetwork, List<Network> peers, List<Addresses> workers) {
        List<Network> allowed = all.stream()
                .filter(own ->
                        clusterNetwork.map(network -> network.contains(own)).orElse(true))
                .toList();
        Network chosen = Stream.of(
                        allowed.stream()
                                .filter(own -> peers.stream().anyMatch(own::contains))
                                .sorted(nearest(workers)),
                        allowed.stream().filter(own -> own.address().equals(routed)),
                        allowed.stream().filter(own -> clusterNetwork.isPresent() || allowed.size() == 1))
                .flatMap(candidates -> candidates)
                .findFirst()
                .orElseThrow(() -> noChoice(host, clusterNetwork));
        return new Addresses(List.of(chosen), chosen.address(), "");
    }

    /** A bastion is reached from outside, by an address that the workers behind it may have no way to. */
    private Comparator<Network> nearest(List<Addresses> workers) {
        return Comparator.<Network>comparingLong(own -> workers.stream()
                        .filter(worker -> worker.within(own).isPresent())
                        .count())
                .thenComparingLong(own -> workers.stream()
                        .flatMap(Addresses::reachedNetwork)
                        .filter(own::contains)
                        .count())
                .thenComparing(own -> own.address().equals(reached))
                .reversed();
    }

    Optional<Network> within(Network network) {
        return all.stream().filter(network::contains).findFirst();
    }

    /** Adds the address for the shares to the chosen one. */
    Addresses with(Network forStorage) {
        return new Addresses(
                Stream.concat(all.stream(), Stream.of(forStorage)).distinct().toList(), reached, routed);
    }

    /** Once chosen: the address in storage_network, or else the cluster address. */
    String forStorage() {
        return all.get(all.size() - 1).address();
    }

    Stream<Network> reachedNetwork() {
        return all.stream().filter(own -> own.address().equals(reached));
    }

    private HostFailure noChoice(String host, Optional<Network> clusterNetwork) {
        if (all.isEmpty()) return new HostFailure(host + " has no IPv4 address besides loopback; give it one");
        return new HostFailure(clusterNetwork
                .map(network -> "%s has no address in cluster_network %s; it has %s".formatted(host, network, all))
                .orElse("cannot tell which of %s is the cluster address of %s; set cluster_network"
                        .formatted(all, host)));
    }

    private static List<Network> networks(List<String> texts) {
        // ip prints a point-to-point address without a prefix length.
        return texts.stream()
                .flatMap(text -> Network.parse(text.contains("/") ? text : text + "/32").stream())
                .toList();
    }
}
