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
    private StuckJobs() {}

    /** The partitions are not checked yet, so what cannot be read is passed over. */
    static List<String> warnings(Declaration declared, Value partitions) {
        List<String> warnings = new ArrayList<>();
        for (Value entry : partitions instanceof Value.Seq list ? list.items() : List.<Value>of()) {
            if (!(entry instanceof Value.Dict partition)
                    || given(partition, "default_time")
                            .or(() -> given(partition, "qos"))
                            .isPresent()) continue;
            long longest = partition
                    .get("max_time")
                    .flatMap(TimeLimit::of)
                    .orElse(TimeLimit.NONE)
                    .minutes();
            String allowed =
                    given(partition, "allowed_qos").map(PythonText::str).orElse("");
            defaultQos(declared)
                    .filter(qos -> qos.minutes().orElse(0L) > longest)
                    .filter(qos -> allowed.isEmpty()
                            || List.of(allowed.split("[^\\w.-]+", -1)).contains(qos.name()))
                    .findFirst()
                    .ifPresent(qos -> warnings.add(
                            "In the partition '%s', a job without --time never starts: it gets the max_wall of the QoS '%s', which is over the partition's max_time. Give the partition a default_time."
                                    .formatted(
                                            PythonText.str(partition.get("name").orElse(Value.NONE)), qos.name())));
        }
        return warnings;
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
