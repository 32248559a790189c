package hpcplay.module.hpc.accounting;

import hpcplay.module.hpc.TimeLimit;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Slurm gives a job without --time the limit of its QoS. If its partition allows less, the job waits for ever. */
final class StuckJobs {
    private static final String WARNING =
            "In the partition '%s', a job without --time never starts: it gets the max_wall of the QoS '%s', which is over the partition's max_time. Give the partition a default_time.";

    private StuckJobs() {}

    /** The partitions are not checked yet, so what cannot be read is passed over. */
    static List<String> warnings(Declaration declared, Value partitions) {
        List<String> warnings = new ArrayList<>();
        for (Value entry : partitions instanceof Value.Seq list ? list.items() : List.<Value>of()) {
            if (!(entry instanceof Value.Dict partition)) continue;
            String name = PythonText.str(partition.get("name").orElse(Value.NONE));
            outlasting(declared, partition).ifPresent(qos -> warnings.add(WARNING.formatted(name, qos.name())));
        }
        return warnings;
    }

    private static Optional<Qos> outlasting(Declaration declared, Value.Dict partition) {
        if (given(partition, "default_time").isPresent()
                || given(partition, "qos").isPresent()) return Optional.empty();
        TimeLimit longest = partition.get("max_time").flatMap(TimeLimit::of).orElse(TimeLimit.NONE);
        return defaultQos(declared)
                .filter(qos -> qos.minutes().orElse(0L) > longest.minutes() && allows(partition, qos))
                .findFirst();
    }

    /** The names may be a list, or a text with commas. */
    private static boolean allows(Value.Dict partition, Qos qos) {
        return given(partition, "allowed_qos")
                .map(names ->
                        List.of(PythonText.str(names).split("[^\\w.-]+", -1)).contains(qos.name()))
                .orElse(true);
    }

    private static Stream<Qos> defaultQos(Declaration declared) {
        List<String> names = Stream.of(
                        Stream.of(List.of(Qos.NORMAL)),
                        declared.accounts().stream().map(Declaration.Account::qos),
                        declared.people().stream().map(Declaration.Person::qos))
                .flatMap(lists -> lists)
                .flatMap(list -> list.stream().limit(1))
                .toList();
        return declared.qos().stream().filter(qos -> names.contains(qos.name()));
    }

    private static Optional<Value> given(Value.Dict partition, String key) {
        return partition.get(key).filter(value -> !value.equals(Value.NONE) && !value.equals(Value.Seq.EMPTY));
    }
}
