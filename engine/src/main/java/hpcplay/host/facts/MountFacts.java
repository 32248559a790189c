package hpcplay.host.facts;

import hpcplay.host.system.FstabEntry;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The mounted filesystems that have a device or a server. */
final class MountFacts {
    private MountFacts() {}

    /** Of several mounts in one place, only the last can be seen. */
    static List<Map<String, Object>> of(Survey survey, DiskFacts disks, Facts.Storage storage) {
        String note = storage == Facts.Storage.ALL_SIZES
                ? "its size could not be read in time"
                : "its size was not read; 'gather_subset: mounts' asks every file system";
        Set<String> bound = survey.lines("/proc/self/mountinfo").stream()
                .map(Survey::words)
                .filter(columns -> columns.size() > 4 && !columns.get(3).equals("/"))
                .map(columns -> columns.get(4))
                .collect(Collectors.toSet());
        Map<String, Map<String, Object>> sizes = sizes(survey);
        Map<String, Map<String, Object>> mounts = new LinkedHashMap<>();
        for (String line : survey.lines("/proc/mounts")) {
            List<String> columns = List.of(line.split(" ", -1));
            if (columns.size() != 6 || columns.get(2).equals("none")) continue;
            String device = FstabEntry.unescape(columns.get(0));
            if (!device.startsWith("/") && !device.startsWith("\\") && !device.contains(":/")) continue;
            String place = FstabEntry.unescape(columns.get(1));
            Map<String, Object> mount = new TreeMap<>(sizes.getOrDefault(place, Map.of("note", note)));
            mount.put("mount", place);
            mount.put("device", device);
            mount.put("fstype", columns.get(2));
            mount.put("options", FstabEntry.unescape(columns.get(3)) + (bound.contains(columns.get(1)) ? ",bind" : ""));
            mount.put("dump", Long.parseLong(columns.get(4)));
            mount.put("passno", Long.parseLong(columns.get(5)));
            mount.put("uuid", disks.uuidAt(device).orElse("N/A"));
            mounts.put(place, mount);
        }
        return List.copyOf(mounts.values());
    }

    /** The columns are two block sizes, all and available blocks, all and free inodes, and the place. */
    private static Map<String, Map<String, Object>> sizes(Survey survey) {
        Map<String, Map<String, Object>> sizes = new HashMap<>();
        for (String line : survey.section("sizes").lines().toList()) {
            if (!line.matches("(-?\\d+ ){6}/.*")) continue;
            String[] columns = line.split(" ", 7);
            List<BigInteger> numbers =
                    Stream.of(columns).limit(6).map(BigInteger::new).toList();
            sizes.put(
                    columns[6],
                    Map.of(
                            "size_total", numbers.get(0).multiply(numbers.get(2)),
                            "size_available", numbers.get(0).multiply(numbers.get(3)),
                            "block_size", numbers.get(1),
                            "block_total", numbers.get(2),
                            "block_available", numbers.get(3),
                            "block_used", numbers.get(2).subtract(numbers.get(3)),
                            "inode_total", numbers.get(4),
                            "inode_available", numbers.get(5),
                            "inode_used", numbers.get(4).subtract(numbers.get(5))));
        }
        return sizes;
    }
}
