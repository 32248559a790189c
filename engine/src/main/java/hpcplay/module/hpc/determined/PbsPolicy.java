package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.Requirement.Cause.SITE;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The settings of PBS that Determined needs or advises, apart from those for GPUs. */
record PbsPolicy(Cluster cluster) implements Subject {
    private static final Requirement HISTORY = new Requirement("PBS job history", "job_history_enable = True", SITE);
    private static final Requirement UNIFORM = new Requirement("PBS queues", "advised like nodes in each", SITE);
    private static final Requirement PREEMPTION = new Requirement("PBS preemption", "advised D in preempt_order", SITE);

    @Override
    public List<Finding> ofAdmin() {
        if (!cluster.setup().uses("pbs")) return List.of();
        Answers admin = cluster.admin();
        return List.of(
                HISTORY.measuredBy(admin.get("pbs server"), PbsPolicy::history),
                UNIFORM.measuredBy(admin.get("pbsnodes"), listed -> uniform()),
                PREEMPTION.measuredBy(admin.get("pbs sched"), PbsPolicy::preemption));
    }

    private static Finding history(Answer server) {
        String value = server.find("^ +job_history_enable = (.*)").orElse("unset");
        return HISTORY.required(
                value.equalsIgnoreCase("true"),
                value,
                "qmgr -c 'set server job_history_enable = True', or failed jobs look successful.");
    }

    private Finding uniform() {
        Map<String, List<Shape>> queues = new TreeMap<>();
        for (PbsNode node : PbsNode.in(cluster.admin())) {
            for (String queue :
                    node.queues().isEmpty() ? List.of("queues without nodes of their own") : node.queues()) {
                queues.computeIfAbsent(queue, name -> new ArrayList<>()).add(node.shape());
            }
        }
        if (queues.isEmpty()) return UNIFORM.unmeasured("pbsnodes lists no nodes");
        List<String> mixed = Shape.mixed(queues);
        return UNIFORM.advised(
                mixed.isEmpty(),
                mixed.isEmpty() ? "alike" : "nodes differ in " + String.join(", ", mixed),
                "Give each kind of node a queue, or a resource pool in master.yaml.");
    }

    /** An order such as "SCR 80 SD 50 S" changes as a job runs, and each part needs its D. */
    private static Finding preemption(Answer schedulers) {
        List<String> orders = PbsListing.parse(schedulers.text()).values().stream()
                .map(scheduler -> scheduler.getOrDefault("preempt_order", "SCR").replace("\"", ""))
                .distinct()
                .toList();
        if (orders.isEmpty()) return PREEMPTION.unmeasured("qmgr lists no scheduler");
        return PREEMPTION.advised(
                orders.stream().allMatch(order -> order.matches("[SCR]*D[SCR]*( +\\d+ +[SCR]*D[SCR]*)*")),
                String.join("; ", orders),
                "qmgr -c 'set sched preempt_order = D', since Determined's jobs cannot be suspended or requeued.");
    }
}
