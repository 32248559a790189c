package hpcplay.module.hpc.determined;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A machine as {@code pbsnodes -av} lists it: the attributes of its parent vnode and of any others, by name. */
record PbsNode(String host, Map<String, Map<String, String>> vnodes) {
    private static final String AVAILABLE = "resources_available.";
    private static final Pattern SIZE = Pattern.compile("(\\d{1,15})([kmgtp]?)[bw]?");

    static List<PbsNode> in(Answers admin) {
        Map<String, Map<String, Map<String, String>>> byHost = new LinkedHashMap<>();
        PbsListing.parse(admin.text("pbsnodes").orElse(""))
                .forEach((name, attributes) -> byHost.computeIfAbsent(
                                shortName(attributes.getOrDefault(AVAILABLE + "host", name)),
                                host -> new LinkedHashMap<>())
                        .put(name, attributes));
        List<PbsNode> nodes = new ArrayList<>();
        byHost.forEach((host, vnodes) -> nodes.add(new PbsNode(host, vnodes)));
        return nodes;
    }

    static String shortName(String host) {
        return host.replaceFirst("\\..*", "").toLowerCase(Locale.ROOT);
    }

    long gpus() {
        return values("ngpus").mapToLong(PbsNode::count).sum();
    }

    boolean hasGpusOnParent() {
        return vnodes.size() > 1
                && vnodes.entrySet().stream()
                        .anyMatch(vnode -> shortName(vnode.getKey()).equals(host)
                                && !vnode.getKey().contains("[")
                                && count(vnode.getValue().getOrDefault(AVAILABLE + "ngpus", "0")) > 0);
    }

    String accelerators() {
        return String.join(",", values("accel_type").distinct().toList());
    }

    /** The queues that it is tied to, by its attribute or by the customary resource Qlist. */
    List<String> queues() {
        return Stream.concat(
                        vnodes.values().stream().flatMap(vnode -> Stream.ofNullable(vnode.get("queue"))),
                        values("Qlist"))
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .distinct()
                .toList();
    }

    Shape shape() {
        return new Shape(
                values("ncpus").mapToLong(PbsNode::count).sum(),
                values("mem").mapToLong(PbsNode::megabytes).sum(),
                gpus(),
                accelerators());
    }

    private Stream<String> values(String resource) {
        return vnodes.values().stream().flatMap(vnode -> Stream.ofNullable(vnode.get(AVAILABLE + resource)));
    }

    /** A value such as @other is another vnode's, and is counted there. */
    private static long count(String text) {
        return text.matches("\\d{1,9}") ? Long.parseLong(text) : 0;
    }

    private static long megabytes(String text) {
        Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
        if (!size.matches()) return 0;
        int power = size.group(2).isEmpty() ? 0 : "kmgtp".indexOf(size.group(2)) + 1;
        return (long) (Long.parseLong(size.group(1)) * Math.pow(1024, power - 2));
    }
}
