package hpcplay.module.hpc.determined;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A node in one partition, as {@code sinfo -N} lists it. */
record SlurmNode(String partition, boolean isDefault, boolean up, String name, Shape shape) {
    private static final Pattern LINE =
            Pattern.compile("(?m)^([^|*\\n]+)(\\*?)\\|([^|]+)\\|(\\d{1,9})\\+?\\|(\\d{1,15})\\+?\\|([^|]*)\\|(\\w+)$");
    private static final Pattern GPUS = Pattern.compile("(?:^|,)gpu((?::[^:,]+)*?):(\\d{1,9})(?=,|$)");

    static List<SlurmNode> in(Answers admin) {
        return LINE.matcher(admin.text("sinfo").orElse(""))
                .results()
                .map(line -> new SlurmNode(
                        line.group(1),
                        !line.group(2).isEmpty(),
                        line.group(7).equals("up"),
                        line.group(3),
                        shape(Long.parseLong(line.group(4)), Long.parseLong(line.group(5)), line.group(6))))
                .toList();
    }

    /** The default partition if one of these nodes is in it, or else the first. */
    static Optional<String> partitionFor(List<SlurmNode> nodes) {
        return nodes.stream()
                .min(Comparator.comparing((SlurmNode node) -> !node.up()).thenComparing(node -> !node.isDefault()))
                .map(SlurmNode::partition);
    }

    long gpus() {
        return shape.gpus();
    }

    /** The resources read like gpu:a100:4(S:0-1),shard:8. */
    private static Shape shape(long cpus, long megabytes, String resources) {
        long gpus = 0;
        StringBuilder models = new StringBuilder();
        for (var gpu :
                GPUS.matcher(resources.replaceAll("\\([^)]*\\)", "")).results().toList()) {
            gpus += Long.parseLong(gpu.group(2));
            models.append(gpu.group(1));
        }
        return new Shape(cpus, megabytes, gpus, models.toString());
    }
}
