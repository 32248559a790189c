package hpcplay.module.hpc.determined;

import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What a node offers to jobs. */
record Shape(long cpus, long megabytes, long gpus, String gpuModels) {
    /** Like machines report slightly different memory. */
    private static final double MEMORY_SPREAD = 0.95;

    /** The names of the partitions or queues whose nodes differ. */
    static List<String> mixed(Map<String, List<Shape>> pools) {
        return pools.keySet().stream()
                .filter(pool -> !alike(pools.getOrDefault(pool, List.of())))
                .sorted()
                .toList();
    }

    private static boolean alike(Collection<Shape> shapes) {
        long most = shapes.stream().mapToLong(Shape::megabytes).max().orElse(0);
        long kinds = shapes.stream()
                .map(shape -> new Shape(shape.cpus, 0, shape.gpus, shape.gpuModels))
                .distinct()
                .count();
        return kinds <= 1 && shapes.stream().allMatch(shape -> shape.megabytes >= most * MEMORY_SPREAD);
    }
}
