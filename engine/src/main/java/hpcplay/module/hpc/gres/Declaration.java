package hpcplay.module.hpc.gres;

import hpcplay.host.HostFailure;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One host's {@code slurm_gres}.
 *
 * @param detect whether it holds the word {@code auto}, which stands for the GPUs that nvidia-smi finds
 */
record Declaration(boolean detect, List<Resource> resources) {
    private static final List<String> SHARES_OF_GPUS = List.of("mps", "shard");

    static Declaration read(Value value) {
        boolean detect = false;
        List<Resource> resources = new ArrayList<>();
        for (Value entry : entries(value)) {
            if (isWord(entry, "auto")) {
                detect = true;
            } else if (!isWord(entry, "none")) {
                resources.addAll(Entry.read(
                        entry, resources.stream().filter(Resource::isGpu).count()));
            }
        }
        Declaration declaration = new Declaration(detect, List.copyOf(resources));
        declaration.refuseContradictions();
        return declaration;
    }

    /** Shares of GPUs are left out where there is no GPU, so that one setting serves unlike nodes. */
    NodeGres with(List<Resource> detected) {
        List<Resource> all = new ArrayList<>(detect ? detected : List.of());
        boolean noGpu = detect && detected.isEmpty();
        resources.stream()
                .filter(resource -> !(noGpu && SHARES_OF_GPUS.contains(resource.name())))
                .forEach(all::add);
        return new NodeGres(all, detect);
    }

    List<String> files() {
        return resources.stream().flatMap(resource -> resource.files().stream()).toList();
    }

    private static List<Value> entries(Value value) {
        if (value instanceof Value.Seq list) return list.items();
        if (value instanceof Value.Dict) return List.of(value);
        if (value instanceof Value.None) return List.of(Value.of("auto"));
        if (value.equals(Value.FALSE)) return List.of();
        return Stream.of(PythonText.str(value).split(",", -1))
                .filter(word -> !word.isBlank())
                .<Value>map(Value::of)
                .toList();
    }

    private static boolean isWord(Value entry, String word) {
        return PythonText.str(entry).strip().equalsIgnoreCase(word);
    }

    /** slurmd does not start with any of these. */
    private void refuseContradictions() {
        boolean gpus = resources.stream().anyMatch(Resource::isGpu);
        refuseIf(detect && gpus, "has both 'auto' and GPUs of its own; keep one");
        Set<String> seen = new HashSet<>();
        for (Resource resource : resources) {
            String identity = resource.files().isEmpty()
                    ? resource.kind()
                    : resource.files().get(0);
            refuseIf(!seen.add(identity), "names " + identity + " twice");
            if (SHARES_OF_GPUS.contains(resource.name())) {
                refuseIf(!detect && !gpus, "has " + resource.name() + " but no GPU to share; add 'auto' or the GPUs");
                refuseIf(!resource.files().isEmpty(), "takes no file for " + resource.name() + ", only a count");
            }
            for (Resource other : resources) {
                if (!other.name().equals(resource.name())) continue;
                String either = " for every " + resource.name() + ", or for none";
                refuseIf(other.type().isEmpty() != resource.type().isEmpty(), "must give a type" + either);
                refuseIf(other.files().isEmpty() != resource.files().isEmpty(), "must give a file" + either);
            }
        }
        refuseIf(seen.containsAll(SHARES_OF_GPUS), "cannot share GPUs through both mps and shard");
    }

    private static void refuseIf(boolean wrong, String complaint) {
        if (wrong) throw new HostFailure("slurm_gres " + complaint);
    }
}
