package hpcplay.module.mount;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What parted prints of a disk in some unit, as the fields of a result. */
record DiskListing(HostPath device, String unit) implements Observation<DiskListing.Fields> {
    record Fields(Map<String, Object> disk, List<Map<String, Object>> partitions) {}

    private static final Pattern FIELD = Pattern.compile("((?:\\\\.|[^:\\\\])*+):");
    private static final Pattern AMOUNT = Pattern.compile("([\\d.]+)(\\D*)");

    @Override
    public Shell script() {
        return Shell.script("LC_ALL=C parted -s -m {} unit {} print", device, unit);
    }

    @Override
    public Fields parse(Reply reply) {
        List<List<String>> rows = rows(reply);
        List<String> head = rows.get(0);
        boolean chs = unit.equals("chs");
        String shownUnit = chs ? unit : unitOf(head.get(1));
        Map<String, Object> disk = new LinkedHashMap<>();
        disk.put("dev", head.get(0));
        disk.put("size", amount(head.get(1)));
        disk.put("unit", shownUnit);
        disk.put("table", head.get(5));
        disk.put("model", head.get(6));
        disk.put("logical_block", Long.valueOf(head.get(3)));
        disk.put("physical_block", Long.valueOf(head.get(4)));
        boolean geometry = (chs || unit.equals("cyl")) && rows.size() > 1;
        if (geometry) disk.put("chs_info", geometry(rows.get(1)));
        List<Map<String, Object>> partitions = new ArrayList<>();
        for (List<String> row : rows.subList(geometry ? 2 : 1, rows.size())) {
            int rest = chs ? 3 : 4;
            Map<String, Object> partition = new LinkedHashMap<>();
            partition.put("num", Long.valueOf(row.get(0)));
            partition.put("begin", amount(row.get(1)));
            partition.put("end", amount(row.get(2)));
            partition.put("size", chs ? "" : amount(row.get(3)));
            partition.put("fstype", row.get(rest));
            partition.put("name", row.get(rest + 1));
            partition.put("flags", flags(row.get(rest + 2)));
            partition.put("unit", shownUnit);
            partitions.add(partition);
        }
        return new Fields(disk, partitions);
    }

    /** The fields of the disk's line, and of each line after it. */
    List<List<String>> rows(Reply reply) {
        if (reply.lacksProgram()) throw new Tool("parted", "the package parted").lack();
        if (reply.stderr().contains("No such file or directory"))
            throw HostFailure.missing("there is no device " + device);
        List<List<String>> rows = reply.stdout()
                .lines()
                .filter(line -> line.endsWith(";"))
                .skip(1)
                .map(line -> FIELD.matcher(line.replaceFirst(";$", ":"))
                        .results()
                        .map(field -> field.group(1).replaceAll("\\\\(.)", "$1"))
                        .toList())
                .toList();
        boolean read = reply.succeeded() || reply.stderr().contains("unrecognised disk label");
        if (!read || rows.isEmpty() || rows.get(0).size() < 7)
            throw new HostFailure("cannot read the partitions of " + device + ": " + reply.complaint());
        return rows;
    }

    static List<String> flags(String field) {
        return Stream.of(field.split(", ")).filter(flag -> !flag.isEmpty()).toList();
    }

    private static Map<String, Object> geometry(List<String> row) {
        Map<String, Object> geometry = numbers(List.of("cylinders", "heads", "sectors"), row);
        geometry.put("cyl_size", amount(row.get(3)));
        geometry.put("cyl_size_unit", unitOf(row.get(3)));
        return geometry;
    }

    private static Object amount(String text) {
        Matcher amount = AMOUNT.matcher(text);
        return amount.matches()
                ? Double.valueOf(amount.group(1))
                : numbers(List.of("cylinder", "head", "sector"), List.of(text.split(",")));
    }

    private static String unitOf(String amount) {
        return amount.replaceFirst("^[\\d.]+", "").toLowerCase(Locale.ROOT);
    }

    private static Map<String, Object> numbers(List<String> names, List<String> texts) {
        Map<String, Object> numbers = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) numbers.put(names.get(i), Long.valueOf(texts.get(i)));
        return numbers;
    }
}
