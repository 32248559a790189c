package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.Requirement.Cause.SITE;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import hpcplay.module.hpc.determined.Cluster.Worker;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How PBS schedules GPUs. */
final class PbsGpus implements Subject {
    private static final Requirement RESOURCE = new Requirement("PBS resource ngpus", "type long, flag hn", SITE);
    private static final Requirement SCHEDULED = new Requirement("PBS sched_config", "ngpus among its resources", SITE);
    private static final Requirement HOOK =
            new Requirement("PBS cgroup hook", "advised, to set CUDA_VISIBLE_DEVICES", SITE);
    private static final Requirement ON_NODE =
            new Requirement("PBS ngpus of a node", "set, and only on its vnodes if it has any", SITE);
    private static final Requirement MODEL = new Requirement("PBS accel_type", "advised on GPU nodes", SITE);

    private final Cluster cluster;
    private final Map<String, PbsNode> nodes;
    private final Answer listing;
    private final boolean gpus;

    PbsGpus(Cluster cluster) {
        this.cluster = cluster;
        this.nodes = PbsNode.in(cluster.admin()).stream().collect(toMap(PbsNode::host, identity()));
        this.listing = cluster.admin().get("pbsnodes");
        this.gpus = cluster.hasGpus();
    }

    @Override
    public List<Finding> ofAdmin() {
        if (!cluster.setup().uses("pbs")) return List.of();
        List<Finding> findings =
                List.of(resource(), onServer(SCHEDULED, "sched_config").orElseGet(this::scheduled));
        return gpus
                ? Stream.concat(
                                findings.stream(),
                                Stream.of(onServer(HOOK, "hooks").orElseGet(this::hook)))
                        .toList()
                : findings;
    }

    @Override
    public List<Finding> of(Worker worker) {
        if (!cluster.setup().uses("pbs")) return List.of();
        PbsNode node = nodes.getOrDefault(
                PbsNode.shortName(worker.survey().text("hostname").orElse("")),
                nodes.get(PbsNode.shortName(worker.name())));
        if (!worker.hasGpu() && (node == null || node.gpus() == 0)) return List.of();
        if (node == null) {
            String reason = listing.ok() ? "pbsnodes does not list this host" : listing.complaint();
            return List.of(ON_NODE.unmeasured(reason), MODEL.unmeasured(reason));
        }
        return List.of(
                onNode(node),
                MODEL.advised(
                        !node.accelerators().isEmpty(),
                        node.accelerators().isEmpty() ? "unset" : node.accelerators(),
                        "qmgr -c 'set node NODE resources_available.accel_type = MODEL'"));
    }

    /** Determined asks for ngpus unless master.yaml says not to, or there is no GPU to ask for. */
    private Finding needed(Requirement requirement, boolean met, String found, String fix) {
        return gpus && !cluster.setup().switchedOff("gres_supported")
                ? requirement.required(met, found, fix)
                : requirement.advised(met, found, fix);
    }

    private Finding resource() {
        Answer answer = cluster.admin().get("ngpus");
        if (answer.ended() && answer.text().contains("Unknown resource")) {
            return needed(RESOURCE, false, "not defined", "qmgr -c 'create resource ngpus type=long, flag=hn'");
        }
        if (!answer.ok()) return RESOURCE.unmeasured(answer);
        String type = answer.find("^ +type = (.*)").orElse("unset");
        String flag = answer.find("^ +flag = (.*)").orElse("unset");
        return needed(
                RESOURCE,
                type.equals("long") && flag.contains("h") && flag.contains("n"),
                "type %s, flag %s".formatted(type, flag),
                "qmgr -c 'set resource ngpus type=long, flag=hn'");
    }

    private Optional<Finding> onServer(Requirement requirement, String heading) {
        Answers server = cluster.pbsServer();
        if (server.isEmpty()) {
            return Optional.of(requirement.unmeasured(
                    "only the PBS server can tell", "Put the PBS server in the inventory's group 'head'."));
        }
        return Optional.of(server.get(heading)).filter(answer -> !answer.ok()).map(requirement::unmeasured);
    }

    private Finding scheduled() {
        boolean listed = cluster.pbsServer()
                .get("sched_config")
                .find("^\\s*resources\\s*:[^#\\n]*[\",\\s](ngpus)(?:[\",\\s]|$)")
                .isPresent();
        return needed(
                SCHEDULED,
                listed,
                listed ? "listed" : "not listed",
                "Add ngpus to the line 'resources:' in sched_priv/sched_config, and restart PBS.");
    }

    /** The hook finds GPUs only while its subsystem "devices" is enabled, which by default it is not. */
    private Finding hook() {
        Answers server = cluster.pbsServer();
        String fix = "Enable the hook pbs_cgroups, and 'devices' in its configuration.";
        String enabled = PbsListing.parse(server.get("hooks").text())
                .getOrDefault("Hook pbs_cgroups", Map.of())
                .getOrDefault("enabled", "false");
        if (!enabled.equalsIgnoreCase("true")) return HOOK.warn("pbs_cgroups is not enabled", fix);
        return HOOK.measuredBy(server.get("cgroup hook"), config -> {
            Optional<String> devices = config.find("\"devices\"\\s*:\\s*\\{[^}]*?\"enabled\"\\s*:\\s*([^,\\s}]+)");
            if (devices.isPresent() && devices.get().startsWith("\"")) {
                return HOOK.unmeasured("'devices' is enabled on some nodes only", "See that GPU nodes are among them.");
            }
            boolean on = devices.equals(Optional.of("true"));
            return HOOK.advised(on, on ? "enabled, with devices" : "enabled, but without devices", fix);
        });
    }

    private Finding onNode(PbsNode node) {
        if (node.hasGpusOnParent()) {
            return needed(
                    ON_NODE, false, "set on the parent vnode", "qmgr -c 'unset node NODE resources_available.ngpus'");
        }
        return needed(
                ON_NODE,
                node.gpus() > 0,
                node.gpus() > 0 ? String.valueOf(node.gpus()) : "unset",
                "qmgr -c 'set node NODE resources_available.ngpus = COUNT'");
    }
}
