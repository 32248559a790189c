package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.Requirement.Cause.SITE;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import hpcplay.module.hpc.determined.Cluster.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The settings of Slurm that Determined advises. */
record SlurmPolicy(Cluster cluster) implements Subject {
    private static final Requirement SELECT = new Requirement("Slurm SelectType", "advised select/cons_tres", SITE);
    private static final Requirement GRES =
            new Requirement("Slurm GRES", "advised GresTypes=gpu, and GPUs on the nodes", SITE);
    private static final Requirement UNIFORM = new Requirement("Slurm partitions", "advised like nodes in each", SITE);
    private static final Requirement MAX_NODES =
            new Requirement("Slurm MaxNodes", "advised no lower than a partition's GPUs", SITE);
    private static final Requirement MEMORY =
            new Requirement("Slurm default memory", "advised DefMemPerCPU, DefMemPerGPU or DefMemPerNode", SITE);
    private static final Requirement CGROUPS =
            new Requirement("Slurm cgroups", "advised limits on cores, devices and RAM", SITE);
    private static final Requirement PREEMPTION =
            new Requirement("Slurm preemption", "off, or CANCEL or REQUEUE with a GraceTime", SITE);
    private static final String DEFAULT_MEMORY = "\\b(DefMemPer(?:CPU|GPU|Node) *= *[1-9]\\d*)";

    @Override
    public List<Finding> ofAdmin() {
        if (!cluster.setup().uses("slurm")) return List.of();
        Answer config = config();
        List<Finding> findings = new ArrayList<>(List.of(SELECT.measuredBy(config, this::select)));
        if (cluster.hasGpus()) findings.add(GRES.measuredBy(config, this::gres));
        findings.add(UNIFORM.measuredBy(cluster.admin().get("sinfo"), listed -> uniform()));
        findings.add(MAX_NODES.measuredBy(partitions(), listed -> maxNodes()));
        findings.add(MEMORY.measuredBy(config.ok() ? partitions() : config, listed -> memory()));
        findings.add(PREEMPTION.measuredBy(config.ok() ? partitions() : config, listed -> preemption()));
        return findings;
    }

    @Override
    public List<Finding> of(Worker worker) {
        if (!cluster.setup().uses("slurm")) return List.of();
        if (worker.survey().isEmpty())
            return List.of(CGROUPS.unmeasured(worker.survey().absence()));
        return List.of(CGROUPS.measuredBy(config(), config -> cgroups(config, worker)));
    }

    private Answer config() {
        return cluster.admin().get("slurm config");
    }

    private Answer partitions() {
        return cluster.admin().get("partitions");
    }

    private static String setting(Answer config, String key) {
        return config.find("^" + key + " *= *(.*)").orElse("(null)").strip();
    }

    private static String field(String partition, String key) {
        return Stream.of(partition.split(" ", -1))
                .filter(word -> word.startsWith(key + "="))
                .map(word -> word.substring(key.length() + 1))
                .findFirst()
                .orElse("");
    }

    /** The names of the partitions whose line passes the test. */
    private String partitionsWhere(Predicate<String> test) {
        return String.join(
                ", ",
                partitions().lines().stream()
                        .filter(line -> line.startsWith("PartitionName=") && test.test(line))
                        .map(line -> field(line, "PartitionName"))
                        .toList());
    }

    private Finding select(Answer config) {
        String type = setting(config, "SelectType");
        if (type.equals("select/cons_tres")) return SELECT.pass(type);
        if (cluster.setup().switchedOff("tres_supported")) return SELECT.pass(type + ", with tres_supported: false");
        return SELECT.warn(type, "Set SelectType=select/cons_tres, or tres_supported: false in master.yaml.");
    }

    private Finding gres(Answer config) {
        if (cluster.setup().switchedOff("gres_supported")) return GRES.pass("not used: gres_supported is false");
        String fix = "Declare the GPUs in slurm.conf and gres.conf, or set gres_supported: false in master.yaml.";
        String types = setting(config, "GresTypes");
        if (!List.of(types.split(",", -1)).contains("gpu")) return GRES.warn("GresTypes=" + types, fix);
        long declared = SlurmNode.in(cluster.admin()).stream()
                .filter(node -> node.gpus() > 0)
                .map(SlurmNode::name)
                .distinct()
                .count();
        long present = cluster.workers().stream().filter(Worker::hasGpu).count();
        return GRES.advised(
                declared >= present,
                "nodes with GPUs in Slurm: %d; with NVIDIA cards: %d".formatted(declared, present),
                fix);
    }

    private Finding uniform() {
        List<SlurmNode> nodes = SlurmNode.in(cluster.admin());
        if (nodes.isEmpty()) return UNIFORM.unmeasured("sinfo lists no nodes");
        List<String> mixed = Shape.mixed(
                nodes.stream().collect(groupingBy(SlurmNode::partition, mapping(SlurmNode::shape, toList()))));
        return UNIFORM.advised(
                mixed.isEmpty(),
                mixed.isEmpty() ? "alike" : "nodes differ in " + String.join(", ", mixed),
                "Give each kind of node a partition, or a resource pool in master.yaml.");
    }

    private Finding maxNodes() {
        List<SlurmNode> nodes = SlurmNode.in(cluster.admin());
        String low = partitionsWhere(line -> {
            String limit = field(line, "MaxNodes");
            long gpus = nodes.stream()
                    .filter(node -> node.partition().equals(field(line, "PartitionName")))
                    .mapToLong(SlurmNode::gpus)
                    .sum();
            return limit.matches("\\d{1,12}") && Long.parseLong(limit) < gpus;
        });
        return MAX_NODES.advised(
                low.isEmpty(),
                low.isEmpty() ? "unset, or high enough" : "too low in " + low,
                "Raise or unset MaxNodes.");
    }

    private Finding memory() {
        Optional<String> everywhere = config().find(DEFAULT_MEMORY);
        if (everywhere.isPresent()) return MEMORY.pass(everywhere.get().replace(" ", ""));
        String without = partitionsWhere(line -> !line.matches(".*" + DEFAULT_MEMORY + ".*"));
        return MEMORY.advised(
                without.isEmpty(),
                without.isEmpty() ? "set in each partition" : "none in " + without,
                "Set one in slurm.conf, so that jobs can share a node.");
    }

    private Finding preemption() {
        String type = setting(config(), "PreemptType");
        if (type.equals("(null)") || type.equals("preempt/none")) return PREEMPTION.pass("off");
        String suspending = partitionsWhere(line -> field(line, "PreemptMode").contains("SUSPEND"));
        if (!suspending.isEmpty()) {
            return PREEMPTION.fail(
                    "SUSPEND in " + suspending, "Use CANCEL or REQUEUE, since a suspended job keeps its GPUs.");
        }
        if (type.equals("preempt/qos")) {
            return PREEMPTION.unmeasured(
                    "each QoS has its own", "See PreemptMode and GraceTime in 'sacctmgr show qos'.");
        }
        String abrupt = partitionsWhere(line -> !field(line, "PreemptMode").equals("OFF")
                && field(line, "GraceTime").equals("0"));
        return PREEMPTION.advised(
                abrupt.isEmpty(),
                abrupt.isEmpty() ? "on, with a GraceTime" : "no GraceTime in " + abrupt,
                "Set a GraceTime that is long enough for a checkpoint.");
    }

    /** A worker that keeps the file elsewhere is taken to have the controller's. */
    private static Finding cgroups(Answer config, Worker worker) {
        String fix = "Add task/cgroup to TaskPlugin, and set the three Constrain keys in cgroup.conf.";
        if (!setting(config, "TaskPlugin").contains("cgroup")) return CGROUPS.warn("no task/cgroup", fix);
        Answer file = worker.survey().get("cgroup.conf");
        if (!file.ended()) return CGROUPS.unmeasured(file);
        List<String> unset = Stream.of("ConstrainCores", "ConstrainDevices", "ConstrainRAMSpace")
                .filter(key -> (file.ok() ? file : config)
                        .find("(?i)^\\s*" + key + " *= *(\\w+)")
                        .filter(value -> value.toLowerCase(Locale.ROOT).matches("yes|true|1"))
                        .isEmpty())
                .toList();
        return CGROUPS.advised(unset.isEmpty(), unset.isEmpty() ? "all three" : "no " + String.join(", ", unset), fix);
    }
}
