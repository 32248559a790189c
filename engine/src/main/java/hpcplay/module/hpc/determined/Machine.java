package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.FileSystem.GB;
import static hpcplay.module.hpc.determined.FileSystem.TB;
import static hpcplay.module.hpc.determined.Requirement.Cause.SITE;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The admin node's hardware and operating system. */
record Machine(Answers admin) implements Subject {
    private static final Requirement CORES = new Requirement("CPU cores", "8, advised 16", SITE);
    private static final Requirement MEMORY = new Requirement("Memory", "16 GB, advised 32 GB", SITE);
    private static final Requirement DISK = new Requirement("Disk", "200 GB, advised 1 TB", SITE);
    private static final Requirement PHYSICAL = new Requirement("Physical machine", "advised", SITE);
    private static final Requirement SYSTEM =
            new Requirement("Operating system", "RHEL 8.5+, SLES 15 SP3+ or Ubuntu 22.04+", SITE);
    private static final Map<String, String> LEAST_RELEASE = Map.of(
            "rhel", "8.5",
            "rocky", "8.5",
            "almalinux", "8.5",
            "sles", "15.3",
            "sles_sap", "15.3",
            "sle_hpc", "15.3",
            "ubuntu", "22.04");

    @Override
    public List<Finding> ofAdmin() {
        return List.of(cores(), memory(), disk(), physical(), SYSTEM.measuredBy(admin.get("system"), Machine::system));
    }

    private Finding cores() {
        Answer answer = admin.get("cores");
        return answer.find("^(\\d{1,9})$")
                .map(cores -> CORES.between(Integer.parseInt(cores), 8, 16, cores, "Give the admin node more cores."))
                .orElseGet(() -> CORES.unmeasured(answer));
    }

    /** The kernel keeps a few percent of 16 GiB for itself, which leaves over 16 GB. */
    private Finding memory() {
        Answer answer = admin.get("memory");
        return answer.find("MemTotal: *(\\d{1,15}) kB")
                .map(kilobytes -> Long.parseLong(kilobytes) * 1024)
                .map(bytes -> MEMORY.between(
                        (double) bytes, 16 * GB, 32 * GB, FileSystem.size(bytes), "Give the admin node more memory."))
                .orElseGet(() -> MEMORY.unmeasured(answer));
    }

    /** df fails if it cannot read one mount, and still lists the others. */
    private Finding disk() {
        Answer answer = admin.get("disks");
        List<FileSystem> all = FileSystem.all(answer);
        Map<String, Long> bySource = new HashMap<>();
        all.stream()
                .filter(disk -> !disk.type().matches("(dev)?tmpfs|ramfs|squashfs|overlay|iso9660|efivarfs|fuse.*"))
                .filter(disk ->
                        !FileSystem.isRemote(disk.type()) && !disk.source().startsWith("/dev/loop"))
                .forEach(disk -> bySource.merge(pool(disk), disk.bytes(), Math::max));
        // A container may see only its overlay.
        if (bySource.isEmpty()) {
            all.stream()
                    .filter(disk ->
                            disk.type().equals("overlay") && disk.mountPoint().equals("/"))
                    .forEach(disk -> bySource.put(disk.source(), disk.bytes()));
        }
        if (all.isEmpty()) return DISK.unmeasured(answer);
        long bytes = bySource.values().stream().mapToLong(Long::longValue).sum();
        return DISK.between(
                FileSystem.nominal(bytes), 200 * GB, TB, FileSystem.size(bytes), "Give the admin node a larger disk.");
    }

    private static String pool(FileSystem disk) {
        return disk.type().equals("zfs") ? disk.source().replaceFirst("/.*", "") : disk.source();
    }

    private Finding physical() {
        Answer answer = admin.get("virtual");
        if (answer.text().equals("none")) return PHYSICAL.pass("physical");
        return PHYSICAL.measuredBy(
                answer, kind -> PHYSICAL.warn("virtual: " + kind.text(), "Prefer a physical machine."));
    }

    private static Finding system(Answer release) {
        String id = field(release, "ID").orElse("linux");
        String name = field(release, "PRETTY_NAME").orElse(id);
        String least = LEAST_RELEASE.get(id);
        if (least == null) {
            return SYSTEM.warn(
                    name + ", which Determined does not list", "For Determined's support, use a listed system.");
        }
        return field(release, "VERSION_ID")
                .flatMap(Version::find)
                .map(version -> SYSTEM.required(version.atLeast(least), name, "Upgrade the admin node's system."))
                .orElseGet(() -> SYSTEM.unmeasured("/etc/os-release has no VERSION_ID"));
    }

    private static Optional<String> field(Answer release, String name) {
        return release.find("^" + name + "=[\"']?([^\"'\\n]+)");
    }
}
