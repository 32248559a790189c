package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.Requirement.Cause.CONFIGURATION;
import static hpcplay.module.hpc.determined.Requirement.Cause.SITE;

import hpcplay.module.hpc.determined.Cluster.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The way from the workers to the admin node. */
record Network(Cluster cluster) implements Subject {
    private static final Requirement LINK = new Requirement("Link speed", "1 Gbps, advised 10", SITE);
    private static final Requirement NAME =
            new Requirement("Master's name", "workers resolve master_host", CONFIGURATION);
    private static final int TIMED_OUT = 124;

    /** The admin node's links are those with an address at which a worker found it. */
    @Override
    public List<Finding> ofAdmin() {
        List<Worker> others = cluster.otherWorkers();
        if (others.isEmpty()) return List.of();
        Answer addresses = cluster.admin().get("addresses");
        if (!addresses.ok()) return List.of(LINK.unmeasured(addresses));
        List<Finding> links = others.stream()
                .flatMap(worker -> address(worker).filter(Network::isRemote).stream())
                .distinct()
                .flatMap(address -> addresses.find("^\\d+: (\\S+) +inet " + Pattern.quote(address) + "[/ ]").stream())
                .map(link -> speed(cluster.admin().get("speeds").find("^" + Pattern.quote(link) + " (\\d{1,9})$")))
                .distinct()
                .toList();
        return links.isEmpty() ? List.of(LINK.unmeasured("no worker found this host at an address of its own")) : links;
    }

    @Override
    public List<Finding> of(Worker worker) {
        List<Finding> findings = new ArrayList<>();
        if (!cluster.isAdmin(worker)) findings.add(link(worker));
        findings.add(name(worker));
        Setup.PORTS.forEach(port -> findings.add(port(worker, port)));
        return findings;
    }

    private static Optional<String> address(Worker worker) {
        Answers reach = worker.reach();
        return reach.text("name").or(() -> reach.text("fallback")).map(text -> text.replaceFirst("(?s)\\s.*", ""));
    }

    private static boolean isRemote(String address) {
        return !address.startsWith("127.");
    }

    /** Why nothing can be said of the way from this worker, if that is so. */
    private Optional<String> lost(Worker worker) {
        if (worker.reach().isEmpty()) return Optional.of(worker.reach().absence());
        return address(worker)
                        .filter(address -> isRemote(address) || cluster.isAdmin(worker))
                        .isPresent()
                ? Optional.empty()
                : Optional.of("the worker finds no address of the admin node");
    }

    private Finding link(Worker worker) {
        return lost(worker)
                .map(LINK::unmeasured)
                .orElseGet(() -> LINK.measuredBy(worker.reach().get("link"), link -> speed(link.find(" (\\d{1,9})$"))));
    }

    private static Finding speed(Optional<String> megabits) {
        return megabits.map(Long::valueOf)
                .filter(speed -> speed > 0)
                .map(speed -> LINK.between(
                        (double) speed,
                        1000,
                        10_000,
                        speed % 1000 == 0 ? speed / 1000 + " Gbps" : speed + " Mbps",
                        "Use a faster link between the admin node and the workers."))
                .orElseGet(() -> LINK.unmeasured("the interface reports no speed", "Measure it, as with iperf3."));
    }

    private Finding name(Worker worker) {
        Answer answer = worker.reach().get("name");
        String name = cluster.setup().masterHost();
        if (!answer.ok() && !answer.exited(2)) return NAME.unmeasured(answer);
        if (answer.ok() && lost(worker).isEmpty()) return NAME.pass(name + " resolves");
        String found = name + (answer.ok() ? " is the worker itself" : " does not resolve");
        String fix = "Put the admin node in DNS or the workers' /etc/hosts, or change master_host in master.yaml.";
        // Without master_host, the admin node's own name is only the likely choice.
        return cluster.setup().manager("master_host").isPresent() ? NAME.fail(found, fix) : NAME.warn(found, fix);
    }

    private Finding port(Worker worker, int port) {
        Requirement open = new Requirement("Port " + port, "open to the workers", CONFIGURATION);
        Optional<String> lost = lost(worker);
        if (lost.isPresent()) return open.unmeasured(lost.get());
        Answer attempt = worker.reach().get("port " + port);
        if (attempt.ok()) return open.pass("reached");
        if (!attempt.exited(1) && !attempt.exited(TIMED_OUT)) return open.unmeasured(attempt);
        Answer listener = cluster.opened().get("listen " + port);
        if (!listener.ok()) return open.unmeasured(listener);
        boolean taken = listener.text().equals("taken");
        if (!taken && !cluster.closed().get("unlisten " + port).ok()) {
            return open.unmeasured("the listener ended too soon");
        }
        return open.fail(
                attempt.find("connect: (.*)").orElse("no answer"),
                "Open TCP %d in the firewall%s."
                        .formatted(port, taken ? ", and have the program on that port listen on all addresses" : ""));
    }
}
