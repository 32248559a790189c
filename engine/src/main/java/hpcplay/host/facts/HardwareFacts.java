package hpcplay.host.facts;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Processors, memory and the make of the machine. */
final class HardwareFacts {
    static final List<String> DMI_FILES = Survey.words("""
            bios_date bios_vendor bios_version board_name board_serial board_vendor chassis_serial chassis_vendor
            product_name product_serial product_uuid product_version sys_vendor""");

    private static final String CPUINFO = "/proc/cpuinfo";

    private final Survey survey;

    HardwareFacts(Survey survey) {
        this.survey = survey;
    }

    Map<String, Object> facts() {
        Map<String, Object> facts = new TreeMap<>(processors());
        facts.putAll(memory());
        for (String file : DMI_FILES) {
            facts.put(
                    file.replace("sys_", "system_"),
                    survey.firstLine("/sys/class/dmi/id/" + file).orElse(Distribution.UNKNOWN));
        }
        survey.firstLine("/proc/uptime").ifPresent(line -> facts.put("uptime_seconds", leadingNumber(line)));
        return facts;
    }

    /** Where the kernel names no sockets, as on ARM, each processor counts as one. */
    private Map<String, Object> processors() {
        long processors = survey.values(CPUINFO, "processor").size();
        long sockets = survey.values(CPUINFO, "physical id").stream().distinct().count();
        long cores = Math.max(1, number(CPUINFO, "cpu cores"));
        List<String> descriptions = survey.lines(CPUINFO).stream()
                .filter(line ->
                        Stream.of("processor", "vendor_id", "model name").anyMatch(line::startsWith))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .toList();
        return Map.of(
                "processor",
                descriptions,
                "processor_count",
                sockets == 0 ? processors : sockets,
                "processor_cores",
                cores,
                "processor_threads_per_core",
                Math.max(1, number(CPUINFO, "siblings") / cores),
                "processor_vcpus",
                processors,
                "processor_nproc",
                usableProcessors().orElse(processors));
    }

    private Optional<Long> usableProcessors() {
        return survey.values("/proc/self/status", "Cpus_allowed").stream()
                .findFirst()
                .map(mask -> (long) new BigInteger(mask.replace(",", ""), 16).bitCount())
                // The mask also has the processors that could be plugged in.
                .map(allowed ->
                        Math.min(allowed, survey.values(CPUINFO, "processor").size()));
    }

    private Map<String, Object> memory() {
        long total = megabytes("MemTotal");
        long free = megabytes("MemFree");
        long reclaimable = free + megabytes("Cached") + megabytes("Buffers");
        long swap = megabytes("SwapTotal");
        long swapFree = megabytes("SwapFree");
        Map<String, Map<String, Long>> details = new TreeMap<>(Map.of(
                "real", Map.of("total", total, "free", free, "used", total - free),
                "nocache", Map.of("free", reclaimable, "used", total - reclaimable),
                "swap",
                        Map.of(
                                "total",
                                swap,
                                "free",
                                swapFree,
                                "used",
                                swap - swapFree,
                                "cached",
                                megabytes("SwapCached"))));
        details.replaceAll((kind, figures) -> new TreeMap<>(figures));
        return Map.of(
                "memtotal_mb", total,
                "memfree_mb", free,
                "swaptotal_mb", swap,
                "swapfree_mb", swapFree,
                "memory_mb", details);
    }

    private long megabytes(String key) {
        return number("/proc/meminfo", key) / 1024;
    }

    private long number(String path, String key) {
        return survey.values(path, key).stream()
                .findFirst()
                .map(HardwareFacts::leadingNumber)
                .orElse(0L);
    }

    private static long leadingNumber(String text) {
        return Long.parseLong("0" + text.replaceFirst("\\D.*", ""));
    }
}
