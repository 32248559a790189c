package hpcplay.host.facts;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Block devices and their partitions, from /sys/block and the links in /dev/disk. No disk is read. */
final class DiskFacts {
    private static final String BLOCK = "/sys/block/";
    private static final Pattern LINK = Pattern.compile("'/dev/disk/by-(\\w+)/(.*)' -> '.*/(.*)'");
    private static final Pattern CHOSEN = Pattern.compile("\\[(.*)]");
    private static final List<String> UNITS = List.of("Bytes", "KB", "MB", "GB", "TB", "PB", "EB");
    /** The unit of every size in /sys/block, whatever the disk's sectors are. */
    private static final long KERNEL_SECTOR = 512;

    private final Survey survey;
    /** By kind, and then by device. */
    private final Map<String, Map<String, List<String>>> links = new TreeMap<>();
    /** Each disk's partitions. */
    private final Map<String, List<String>> disks = new TreeMap<>();

    DiskFacts(Survey survey) {
        this.survey = survey;
        for (String kind : List.of("ids", "labels", "masters", "uuids")) links.put(kind, new TreeMap<>());
        LINK.matcher(survey.section("links"))
                .results()
                .forEach(link -> link(link.group(1) + "s", link.group(3), link.group(2)));
        for (String path : survey.paths()) {
            if (!path.startsWith(BLOCK)) continue;
            List<String> parts = List.of(path.substring(BLOCK.length()).split("/", -1));
            List<String> partitions = disks.computeIfAbsent(parts.get(0), disk -> new ArrayList<>());
            if (path.endsWith("/start")) partitions.add(parts.get(1));
            if (parts.get(1).equals("slaves")) link("masters", parts.get(2), parts.get(0));
        }
    }

    Map<String, Object> facts() {
        Map<String, Object> devices = new TreeMap<>();
        disks.forEach((name, partitions) -> devices.put(name, disk(name, partitions)));
        return Map.of("devices", devices, "device_links", links);
    }

    /** The filesystem's UUID, for a device as a mount names it. */
    Optional<String> uuidAt(String path) {
        String name = disks.keySet().stream()
                .filter(disk -> path.equals("/dev/mapper/" + mapperName(disk)))
                .findFirst()
                .orElse(path.replaceFirst("^/dev/", ""));
        return linksOf("uuids", name).stream().findFirst();
    }

    private Map<String, @Nullable Object> disk(String name, List<String> partitions) {
        String sectorSize = file(name, "queue/logical_block_size").orElse("512");
        Map<String, @Nullable Object> disk = volume(name, name, Long.parseLong(sectorSize));
        for (String fact : List.of("vendor", "model", "sas_address", "sas_device_handle"))
            disk.put(fact, file(name, "device/" + fact).orElse(null));
        file(name, "device/serial").ifPresent(serial -> disk.put("serial", serial));
        linksOf("ids", name).stream()
                .filter(id -> id.startsWith("wwn-"))
                .forEach(id -> disk.put("wwn", id.substring(4)));
        disk.put("sectorsize", sectorSize);
        disk.put("removable", file(name, "removable").orElse(null));
        disk.put("rotational", file(name, "queue/rotational").orElse(null));
        boolean discards = !file(name, "queue/discard_max_hw_bytes").equals(Optional.of("0"));
        disk.put(
                "support_discard",
                discards ? file(name, "queue/discard_granularity").orElse(null) : "0");
        Matcher scheduler = CHOSEN.matcher(file(name, "queue/scheduler").orElse(""));
        disk.put("scheduler_mode", scheduler.find() ? scheduler.group(1) : "");
        Map<String, Object> parts = new TreeMap<>();
        partitions.forEach(partition -> parts.put(partition, partition(name + "/" + partition, partition)));
        disk.put("partitions", parts);
        return disk;
    }

    private Map<String, @Nullable Object> partition(String folder, String name) {
        Map<String, @Nullable Object> partition = volume(folder, name, KERNEL_SECTOR);
        partition.put("start", file(folder, "start").orElse("0"));
        partition.put("sectorsize", KERNEL_SECTOR);
        partition.put("uuid", linksOf("uuids", name).stream().findFirst().orElse(null));
        return partition;
    }

    /** What disks and partitions have in common. */
    private Map<String, @Nullable Object> volume(String folder, String name, long sectorSize) {
        long bytes = Long.parseLong(file(folder, "size").orElse("0")) * KERNEL_SECTOR;
        Map<String, List<String>> own = new TreeMap<>();
        links.keySet().forEach(kind -> own.put(kind, linksOf(kind, name)));
        Map<String, @Nullable Object> volume = new TreeMap<>();
        volume.put("sectors", bytes / Math.max(1, sectorSize));
        volume.put("size", readable(bytes));
        volume.put("links", own);
        volume.put(
                "holders",
                linksOf("masters", name).stream()
                        .filter(holder -> holder.startsWith("dm-"))
                        .map(this::mapperName)
                        .toList());
        return volume;
    }

    private static String readable(long bytes) {
        int power = Math.max(0, 63 - Long.numberOfLeadingZeros(bytes)) / 10;
        return BigDecimal.valueOf(bytes).divide(BigDecimal.valueOf(1L << (10 * power)), 2, RoundingMode.HALF_EVEN) + " "
                + UNITS.get(power);
    }

    private void link(String kind, String device, String name) {
        links.computeIfAbsent(kind, absent -> new TreeMap<>())
                .computeIfAbsent(device, absent -> new ArrayList<>())
                .add(name);
    }

    private List<String> linksOf(String kind, String device) {
        return links.getOrDefault(kind, Map.of()).getOrDefault(device, List.of());
    }

    private String mapperName(String disk) {
        return file(disk, "dm/name").orElse(disk);
    }

    private Optional<String> file(String folder, String name) {
        return survey.firstLine(BLOCK + folder + "/" + name);
    }
}
