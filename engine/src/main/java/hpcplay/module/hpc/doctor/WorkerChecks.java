package hpcplay.module.hpc.doctor;

import hpcplay.host.Host;
import hpcplay.module.hpc.Confinement;
import hpcplay.module.hpc.Report;
import hpcplay.module.hpc.SlurmConf;
import hpcplay.module.hpc.SlurmVersion;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Whether a worker is the machine that slurm.conf takes it for. */
final class WorkerChecks {
    private WorkerChecks() {}

    static List<Finding> of(Host host, Installation slurm, String name) {
        Report machine = slurm.ask(host, Shell.script("echo '== slurmd'; briefly slurmd -C\n{}", Confinement.PROBE));
        List<Finding> findings = new ArrayList<>();
        Map<String, String> declared = slurm.config().nodes().get(name);
        if (declared != null) {
            SlurmConf.parse(machine.text("slurmd")).nodes().values().stream()
                    .findFirst()
                    .ifPresent(real -> findings.addAll(hardware(declared, real)));
        }
        slurm.version()
                .flatMap(version -> cgroupObstacle(slurm.config(), slurm.cgroupConfig(), version, machine))
                .ifPresent(obstacle -> findings.add(new Finding(
                        "cgroups",
                        "Slurm is set to use cgroups here, but " + obstacle + ". slurmd or its jobs cannot start.",
                        "Boot it in a mode that this Slurm supports and leave CgroupPlugin to autodetect,"
                                + " or use proctrack/linuxproc and no cgroup plugin.")));
        return findings;
    }

    static List<Finding> hardware(Map<String, String> declared, Map<String, String> real) {
        List<Finding> findings = new ArrayList<>();
        for (String key : List.of("CPUs", "RealMemory"))
            above(key, SlurmConf.count(declared, key), SlurmConf.count(real, key))
                    .ifPresent(findings::add);
        if (findings.isEmpty() && (declared.containsKey("CoresPerSocket") || declared.containsKey("Sockets")))
            above("threads", threads(declared), threads(real)).ifPresent(findings::add);
        return findings;
    }

    private static long threads(Map<String, String> node) {
        return SlurmConf.cores(node) * SlurmConf.count(node, "ThreadsPerCore");
    }

    private static Optional<Finding> above(String what, long declared, long real) {
        if (declared <= real) return Optional.empty();
        return Optional.of(new Finding(
                "declared hardware",
                "slurm.conf gives it %s=%d, and it has %d. The controller drains such a node."
                        .formatted(what, declared, real),
                "Declare no more than 'slurmd -C' prints, or replace the part that has failed. Then resume the node."));
    }

    static Optional<String> cgroupObstacle(SlurmConf config, SlurmConf cgroups, SlurmVersion slurm, Report machine) {
        // Slurm's default is proctrack/cgroup.
        boolean used = config.setting("ProctrackType").orElse("cgroup").contains("cgroup")
                || config.setting("TaskPlugin").orElse("").contains("cgroup")
                || config.setting("JobAcctGatherType").orElse("").contains("cgroup");
        if (!used) return Optional.empty();
        Confinement found = Confinement.assess(machine, slurm, Confinement.Policy.REQUIRED, List.of());
        String plugin = cgroups.setting("CgroupPlugin").orElse("autodetect");
        if (!plugin.equals("autodetect") && !plugin.equals("cgroup/v" + found.cgroupVersion())) {
            return Optional.of("cgroup.conf has CgroupPlugin=%s, and the host runs cgroup v%d"
                    .formatted(plugin, found.cgroupVersion()));
        }
        // Tracking processes takes none of the controllers that limits need.
        boolean limits = config.setting("TaskPlugin").orElse("").contains("cgroup");
        return Optional.of(found.obstacle())
                .filter(obstacle -> !obstacle.isEmpty() && (limits || !obstacle.contains("no cgroup controller")));
    }
}
