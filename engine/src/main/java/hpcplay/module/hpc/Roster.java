package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.value.NodeSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The cluster's nodes, each with its address. A node that this run did not reach stands as it was last seen. */
final class Roster {
    /** The networks that the site names for Slurm's traffic and for that of the shares. */
    record Networks(Optional<Network> cluster, Optional<Network> storage) {}

    private final Groups groups;
    private final Map<String, Node> surveyed;
    private final Map<String, Node> remembered;
    private final Map<String, Node> nodes = new LinkedHashMap<>();

    Roster(Groups groups, List<Node> surveys, HeadRecords.Found records, Networks networks) {
        this.groups = groups;
        this.surveyed = byName(surveys);
        this.remembered = byName(records.nodes().orElse(List.of()));
        List<Node> known = groups.members().stream()
                .flatMap(name -> Optional.ofNullable(surveyed.getOrDefault(name, remembered.get(name))).stream())
                .toList();
        List<Network> peers = known.stream()
                .flatMap(node -> node.addresses().reachedNetwork())
                .toList();
        List<Addresses> workers = known.stream()
                .filter(node -> groups.workers().contains(node.name()))
                .map(Node::addresses)
                .toList();
        for (Node node : known) {
            Addresses chosen = node.addresses().choose(node.name(), networks.cluster(), peers, workers);
            Optional<Network> forStorage = networks.storage().flatMap(node.addresses()::within);
            if (networks.storage().isPresent() && forStorage.isEmpty() && surveyed.containsKey(node.name())) {
                throw new HostFailure("%s has no address in storage_network %s; it has %s"
                        .formatted(
                                node.name(),
                                networks.storage().get(),
                                node.addresses().all()));
            }
            nodes.put(node.name(), node.at(forStorage.map(chosen::with).orElse(chosen)));
        }
        refuseGaps(records);
        refuseBadNames();
        refuseShared(Node::hostname, "the host name", "give each its own with 'hostnamectl set-hostname'");
        refuseShared(Node::address, "the address", "set cluster_network to the network that joins them");
        refuseVersionSkew();
    }

    Node head() {
        return Optional.ofNullable(nodes.get(groups.head())).orElseThrow();
    }

    /** The primary first. */
    List<Node> controllers() {
        return named(groups.controllers());
    }

    Optional<Node> accounting() {
        return groups.accounting().map(nodes::get);
    }

    List<Node> usingSlurm() {
        return named(groups.usingSlurm());
    }

    List<Node> all() {
        return List.copyOf(nodes.values());
    }

    List<Node> workers() {
        return named(groups.workers());
    }

    /** Those of the inventory's hosts that are known. */
    List<Node> named(List<String> names) {
        return names.stream()
                .flatMap(name -> Optional.ofNullable(nodes.get(name)).stream())
                .toList();
    }

    /** What the operator must know about the nodes that this run leaves as they are. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        List<String> absent = members(name -> nodes.containsKey(name) && !surveyed.containsKey(name));
        if (!absent.isEmpty()) {
            notes.add("Not in this run, and kept in slurm.conf and /etc/hosts as last seen: " + NodeSet.fold(absent)
                    + ". Their own files stay as they are until a run reaches them.");
        }
        if (!neverSeen().isEmpty()) {
            notes.add(
                    "Not part of the cluster yet, because no run has reached them: " + NodeSet.fold(neverSeen()) + ".");
        }
        List<String> dropped = remembered.keySet().stream()
                .filter(name -> !nodes.containsKey(name))
                .toList();
        if (!dropped.isEmpty()) {
            notes.add("No longer in the inventory, and so taken out of the cluster: " + NodeSet.fold(dropped) + ".");
        }
        return notes;
    }

    private void refuseGaps(HeadRecords.Found records) {
        if (!nodes.containsKey(groups.head())) {
            throw new HostFailure("the head " + groups.head() + " is not set up yet; include it in --limit");
        }
        for (String server : groups.servers()) {
            if (!nodes.containsKey(server)) {
                throw new HostFailure("no run has reached " + server
                        + ", which the other nodes depend on; bring it up, and include it in --limit");
            }
        }
        if (records.configured() && records.nodes().isEmpty() && !neverSeen().isEmpty()) {
            throw new HostFailure("the head has a slurm.conf but no record of " + NodeSet.fold(neverSeen())
                    + ", which a new slurm.conf would lose; run once with every node up and without --limit");
        }
        if (workers().isEmpty()) {
            throw new HostFailure(
                    "no worker has been reached yet; the cluster needs one of " + NodeSet.fold(groups.workers()));
        }
    }

    private void refuseBadNames() {
        for (Node node : nodes.values()) {
            if (!node.hostname().matches("(?i)(?!(localhost|all|default)$)[a-z0-9][\\w-]*")) {
                throw new HostFailure(
                        "%s has the host name '%s', which Slurm cannot use; set another with 'hostnamectl set-hostname'"
                                .formatted(node.name(), node.hostname()));
            }
        }
    }

    private void refuseShared(Function<Node, String> property, String what, String wayOut) {
        Map<String, String> owners = new HashMap<>();
        for (Node node : nodes.values()) {
            String other = owners.put(property.apply(node), node.name());
            if (other != null) {
                throw new HostFailure("%s and %s both have %s %s; %s"
                        .formatted(other, node.name(), what, property.apply(node), wayOut));
            }
        }
    }

    private void refuseVersionSkew() {
        Node head = head();
        for (Node node : usingSlurm()) {
            if (!surveyed.containsKey(node.name())) continue;
            boolean certain = head.slurmSource() != Node.Source.ASSUMED && node.slurmSource() != Node.Source.ASSUMED;
            // An upgrade starts there, and may have been cut short.
            boolean leads = accounting().equals(Optional.of(node))
                    && !groups.workers().contains(node.name())
                    && node.slurm().serves(head.slurm());
            if (certain && !leads && !head.slurm().serves(node.slurm())) {
                throw new HostFailure(
                        "%s has Slurm %s, which cannot work with %s on the head %s; give them the same release"
                                .formatted(node.name(), node.slurm(), head.slurm(), head.name()));
            }
        }
    }

    private List<String> neverSeen() {
        return members(name -> !nodes.containsKey(name));
    }

    private List<String> members(Predicate<String> wanted) {
        return groups.members().stream().filter(wanted).toList();
    }

    private static Map<String, Node> byName(List<Node> nodes) {
        Map<String, Node> byName = new LinkedHashMap<>();
        nodes.forEach(node -> byName.put(node.name(), node));
        return byName;
    }
}
