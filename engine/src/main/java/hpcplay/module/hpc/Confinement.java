package hpcplay.module.hpc;

import hpcplay.module.api.Parameter;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Whether a machine can hold jobs in cgroups.
 *
 * @param cgroupVersion 1, also for systemd's hybrid layout, or 2
 * @param obstacle why it cannot as it runs now; empty if it can
 * @param kernelArguments what it should boot with
 */
public record Confinement(long cgroupVersion, String obstacle, List<String> kernelArguments) {
    public enum Policy {
        AUTO,
        REQUIRED,
        OFF
    }

    static final Parameter<Policy> POLICY = Parameter.choice(
                    "slurm_confinement",
                    Map.of(
                            "auto",
                            Policy.AUTO,
                            "yes",
                            Policy.REQUIRED,
                            "true",
                            Policy.REQUIRED,
                            "no",
                            Policy.OFF,
                            "false",
                            Policy.OFF),
                    "Whether jobs are held in cgroups; 'auto' means if any worker can.")
            .orElse(Policy.AUTO);

    /** Prints the sections that {@link #assess} reads. */
    public static final Shell PROBE = Shell.script("""
            echo '== cgroup mounts'; grep ' /sys/fs/cgroup' /proc/mounts
            echo '== cgroup controllers'; cat /sys/fs/cgroup/cgroup.controllers
            echo '== cgroup membership'; cat /proc/self/cgroup
            echo '== cgroup plugins'; ls /usr/lib/*/slurm*/cgroup_v*.so /usr/lib*/slurm*/cgroup_v*.so
            echo '== container'; systemd-detect-virt --quiet --container && echo yes
            echo '== grub'; command -v update-grub || command -v grubby || command -v grub2-mkconfig""");

    private static final List<String> TO_VERSION_1 =
            List.of("systemd.unified_cgroup_hierarchy=0", "systemd.legacy_systemd_cgroup_controller=1");
    private static final List<String> TO_VERSION_2 = List.of(
            "systemd.unified_cgroup_hierarchy=1", "systemd.legacy_systemd_cgroup_controller=0", "cgroup_no_v1=all");

    /** The memory arguments are those that turn on this distribution's memory and swap accounting. */
    public static Confinement assess(Report report, SlurmVersion slurm, Policy policy, List<String> memoryArguments) {
        boolean unified =
                report.find("cgroup mounts", " (/sys/fs/cgroup) cgroup2 ").isPresent();
        Confinement found =
                unified ? underVersion2(report, slurm, memoryArguments) : underVersion1(report, slurm, memoryArguments);
        if (policy == Policy.OFF) return found.withoutRemedy(found.obstacle);
        if (report.has("container")) {
            // A container can show the controllers and still be denied their use, so only the operator can vouch.
            return found.withoutRemedy(policy == Policy.AUTO ? "it is a container" : found.obstacle);
        }
        if (report.has("grub") || found.kernelArguments.isEmpty()) return found;
        String byHand =
                "; it has no GRUB, so add " + String.join(" ", found.kernelArguments) + " to its kernel's command line";
        return found.withoutRemedy(found.possible() ? "" : found.obstacle + byHand);
    }

    static Confinement from(Value value) {
        Fields fields = new Fields("a node's confinement", value);
        return new Confinement(
                fields.number("cgroup_version"), fields.text("obstacle"), fields.texts("kernel_arguments"));
    }

    Value value() {
        return Fields.of("cgroup_version", cgroupVersion, "obstacle", obstacle, "kernel_arguments", kernelArguments);
    }

    boolean possible() {
        return obstacle.isEmpty();
    }

    private Confinement withoutRemedy(String why) {
        return new Confinement(cgroupVersion, why, List.of());
    }

    private static Confinement underVersion2(Report report, SlurmVersion slurm, List<String> memoryArguments) {
        if (!hasPluginForVersion2(report, slurm)) {
            List<String> arguments = Stream.concat(TO_VERSION_1.stream(), memoryArguments.stream())
                    .toList();
            return new Confinement(2, "it runs cgroup v2, for which its Slurm " + slurm + " has no plugin", arguments);
        }
        if (report.find("cgroup membership", "^([1-9])").isPresent()) {
            return new Confinement(2, "it mixes cgroup v1 and v2", TO_VERSION_2);
        }
        List<String> missing = missing(report.findAll("cgroup controllers", "(\\w+)"), "cpuset", "memory");
        return new Confinement(2, lacks(missing), missing.contains("memory") ? memoryArguments : List.of());
    }

    private static Confinement underVersion1(Report report, SlurmVersion slurm, List<String> memoryArguments) {
        String writable = String.join(",", report.findAll("cgroup mounts", " cgroup rw,(\\S+)"));
        List<String> missing = missing(List.of(writable.split(",", -1)), "cpuset", "memory", "devices", "freezer");
        // From Linux 6.12 a kernel may have cpuset and memory for v2 only, as Debian 13's does.
        boolean needsVersion2 = missing.contains("cpuset") && hasPluginForVersion2(report, slurm);
        return new Confinement(1, lacks(missing), needsVersion2 ? TO_VERSION_2 : memoryArguments);
    }

    private static boolean hasPluginForVersion2(Report report, SlurmVersion slurm) {
        boolean builtWithout =
                report.has("cgroup plugins") && !report.text("cgroup plugins").contains("cgroup_v2.so");
        return slurm.atLeast("22.05") && !builtWithout;
    }

    private static List<String> missing(List<String> present, String... needed) {
        List<String> missing = new ArrayList<>(List.of(needed));
        missing.removeAll(present);
        return missing;
    }

    private static String lacks(List<String> controllers) {
        return controllers.isEmpty() ? "" : "it has no cgroup controller for " + String.join(", ", controllers);
    }
}
