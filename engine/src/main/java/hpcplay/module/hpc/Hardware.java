package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;

/** What a node offers to jobs. */
record Hardware(long sockets, long coresPerSocket, long threadsPerCore, long memoryMegabytes) {
    /** Takes slurmd's own view where it is installed, since the controller drains a node that reports less. */
    static Hardware measure(Report report, long memoryPercent) {
        long kilobytes = report.find("memory", "(\\d+) kB")
                .map(Long::parseLong)
                .orElseThrow(() -> new HostFailure("cannot read MemTotal in /proc/meminfo"));
        long memory = roundDown(kilobytes / 1024 * memoryPercent / 100);
        Optional<Long> cpus = slurmdSays(report, "CPUs");
        if (cpus.isPresent()) {
            long sockets = slurmdSays(report, "Boards").orElse(1L)
                    * slurmdSays(report, "SocketsPerBoard").orElse(1L);
            return shaped(
                    sockets, sockets * slurmdSays(report, "CoresPerSocket").orElse(1L), cpus.get(), memory);
        }
        List<String> processors = report.findAll("processors", "^(\\d*,\\d+)$");
        if (processors.isEmpty()) throw new HostFailure("cannot count the processors with 'slurmd -C' or 'lscpu'");
        long sockets =
                report.findAll("processors", "^(\\d*),").stream().distinct().count();
        return shaped(sockets, processors.stream().distinct().count(), processors.size(), memory);
    }

    static Hardware from(Value value) {
        Fields fields = new Fields("a node's hardware", value);
        return new Hardware(
                fields.number("sockets"),
                fields.number("cores_per_socket"),
                fields.number("threads_per_core"),
                fields.number("memory_mb"));
    }

    Value value() {
        return Fields.of(
                "sockets", sockets,
                "cores_per_socket", coresPerSocket,
                "threads_per_core", threadsPerCore,
                "memory_mb", memoryMegabytes);
    }

    long cores() {
        return sockets * coresPerSocket;
    }

    long cpus() {
        return cores() * threadsPerCore;
    }

    /** Slurm knows only even shapes, so a processor with unlike cores gets the largest one that fits. */
    private static Hardware shaped(long sockets, long cores, long cpus, long memory) {
        return new Hardware(sockets, cores / sockets, Math.max(1, cpus / cores), memory);
    }

    /** Gives up less than 1%, so that like machines, and one machine under a new kernel, have the same figure. */
    private static long roundDown(long megabytes) {
        return megabytes - megabytes % Math.max(1, Long.highestOneBit(megabytes) / 128);
    }

    private static Optional<Long> slurmdSays(Report report, String key) {
        return report.find("slurmd", " " + key + "=([1-9]\\d*)").map(Long::parseLong);
    }
}
