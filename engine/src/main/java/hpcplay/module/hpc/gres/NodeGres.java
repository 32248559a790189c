package hpcplay.module.hpc.gres;

import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A node's generic resources.
 *
 * @param detected whether its GPUs come from nvidia-smi, and not from {@code slurm_gres}
 */
public record NodeGres(List<Resource> resources, boolean detected) {
    /** Also stands for a node that was recorded before the roster held resources. */
    public static final NodeGres NONE = new NodeGres(List.of(), true);

    public static NodeGres from(Value value) {
        Fields fields = new Fields("a node's resources", value);
        return new NodeGres(
                fields.items("resources").stream().map(Resource::from).toList(), fields.flag("detected"));
    }

    public Value value() {
        return Fields.of("resources", resources.stream().map(Resource::value).toList(), "detected", detected);
    }

    /** The value of {@code Gres=} in slurm.conf, such as {@code gpu:pascal:2,gpu:volta:1}; empty if there are none. */
    public String summary() {
        Map<String, Long> counts = new LinkedHashMap<>();
        resources.forEach(resource -> counts.merge(resource.kind(), resource.count(), Long::sum));
        return counts.entrySet().stream()
                .map(kind -> kind.getKey() + ":" + kind.getValue())
                .collect(Collectors.joining(","));
    }

    /** The lines of the node's gres.conf. */
    public List<String> lines() {
        return resources.stream().map(Resource::line).toList();
    }

    /** The files of the devices. A GPU that is split into MIG instances has one. */
    List<String> devices() {
        return resources.stream()
                .flatMap(resource -> resource.files().stream().limit(1))
                .distinct()
                .toList();
    }

    long gpus() {
        return new NodeGres(named(Resource.GPU), detected).devices().size();
    }

    /** Whether all that a job can hold now is the same in the other. */
    boolean survivesIn(NodeGres other) {
        return resources.stream()
                .map(Resource::name)
                .allMatch(name -> named(name).equals(other.named(name)));
    }

    List<Resource> named(String name) {
        return resources.stream()
                .filter(resource -> resource.name().equals(name))
                .toList();
    }
}
