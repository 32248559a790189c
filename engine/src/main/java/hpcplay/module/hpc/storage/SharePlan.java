package hpcplay.module.hpc.storage;

import static java.util.Objects.requireNonNull;

import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What only all hosts together can tell: who exports what to whom, and whether the site's own mounts are shared. */
final class SharePlan {
    private final List<Surveyed> hosts;
    private final Map<String, Value> addresses;
    private final Map<String, Findings> findings = new LinkedHashMap<>();
    private final Map<String, Map<String, Set<String>>> exports = new LinkedHashMap<>();

    SharePlan(List<Surveyed> hosts, Map<String, Value> addresses) {
        this.hosts = hosts;
        this.addresses = addresses;
        for (Surveyed host : hosts) {
            findings.put(
                    host.name(), new Findings(said(host, "problems"), said(host, "obstacles"), said(host, "warnings")));
        }
        for (String path : paths()) {
            checkDisks(path);
            hosts.stream().filter(host -> host.has(path, Standing.SERVED)).forEach(server -> {
                checkOtherServers(server, path);
                export(server, path);
            });
            checkServed(path);
        }
        hosts.forEach(this::keepWhatIsMounted);
    }

    List<String> paths() {
        return hosts.get(0).shares().stream().map(share -> share.text("path")).toList();
    }

    /** For each host that exports anything, each path's clients. */
    Map<String, Map<String, Set<String>>> exports() {
        return exports;
    }

    List<String> sentences(Function<Findings, List<String>> kind) {
        Map<String, List<String>> said = new LinkedHashMap<>();
        findings.forEach((host, found) -> said.put(host, kind.apply(found)));
        return Words.byHosts(said);
    }

    /** Containers that are handed one folder of their machine do share it. */
    private void checkDisks(String path) {
        List<Surveyed> holders = hosts.stream()
                .filter(host -> !host.has(path, Standing.UNMOUNTED))
                .toList();
        if (holders.stream().map(host -> host.identity(path)).distinct().count() == 1
                && (holders.size() > 1 || hosts.size() == 1)) return;
        holders.stream()
                .filter(host -> host.has(path, Standing.UNPROVEN))
                .forEach(host -> of(host).refuse(
                                "%s is a mounted disk that not all other nodes have. Take it out of cluster_shares, or unmount it."
                                        .formatted(path)));
    }

    /** A cluster file system that the storage host has too goes by its type, as nodes may spell its source differently. */
    private void checkOtherServers(Surveyed server, String path) {
        String serversType = server.share(path).text("mounted_type");
        hosts.stream()
                .filter(host -> host.has(path, Standing.FOREIGN))
                .filter(host -> !host.share(path).flag("from_server"))
                .filter(host -> !host.share(path).text("mounted_type").equals(serversType))
                .forEach(host -> of(host).refuse(
                                ("%s is mounted from another server than the storage host %s, so the nodes would see different"
                                                + " data. Name that server as the entry's 'source', or unmount it.")
                                        .formatted(path, server.name())));
    }

    private void export(Surveyed server, String path) {
        if (isSharedAlready(server, path)) return;
        Set<String> clients = new LinkedHashSet<>();
        addresses.forEach((name, address) -> {
            if (!name.equals(server.name())) clients.add(PythonText.str(address));
        });
        // An export with no clients would be open to the world.
        if (clients.isEmpty()) return;
        clientsOf(server, path).addAll(clients);
        if (!server.node().flag("can_serve")) of(server).hinder(HostState.NO_NFS);
    }

    /** Whether the site shares the storage host's folder by its own means, so that no node needs the export. */
    private boolean isSharedAlready(Surveyed server, String path) {
        if (!server.share(path).flag("mount_point")
                || server.node().texts("exports").contains(path)) return false;
        if (hosts.size() == 1) return !server.node().flag("can_serve");
        return hosts.stream()
                .allMatch(host ->
                        host.equals(server) || host.has(path, Standing.UNPROVEN) || host.has(path, Standing.FOREIGN));
    }

    private void checkServed(String path) {
        boolean needed = hosts.stream().anyMatch(host -> host.has(path, Standing.UNMOUNTED));
        hosts.stream()
                .filter(host -> needed && host.share(path).flag("own") && host.has(path, Standing.FOREIGN))
                .forEach(server -> of(server)
                        .refuse(
                                "%s is itself mounted over NFS, so it is not exported. Name that server as the entry's 'source'."
                                        .formatted(path)));
    }

    /** Taking an export from a node that has it mounted would break its jobs. One that was not surveyed may have. */
    private void keepWhatIsMounted(Surveyed server) {
        for (String path : server.node().texts("exports")) {
            hosts.stream()
                    .flatMap(host -> host.borrows(path).stream())
                    .forEach(address -> clientsOf(server, path).add(address));
            addresses.forEach((name, address) -> {
                if (!findings.containsKey(name)) clientsOf(server, path).add(PythonText.str(address));
            });
        }
    }

    private Set<String> clientsOf(Surveyed server, String path) {
        return exports.computeIfAbsent(server.name(), name -> new LinkedHashMap<>())
                .computeIfAbsent(path, key -> new LinkedHashSet<>());
    }

    private Findings of(Surveyed host) {
        return requireNonNull(findings.get(host.name()));
    }

    private static List<String> said(Surveyed host, String kind) {
        return new ArrayList<>(host.node().texts(kind));
    }
}
