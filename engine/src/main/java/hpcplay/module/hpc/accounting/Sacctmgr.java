package hpcplay.module.hpc.accounting;

import hpcplay.host.Command;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Shell;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Calls of sacctmgr. It reads a slurm.conf of its own, because the real one may not name slurmdbd yet. */
record Sacctmgr(String config, String cluster) {
    static final Parameter<String> CONFIG = Parameter.text(
                    "client_conf", "A slurm.conf that leads sacctmgr to slurmdbd.")
            .required();

    Shell show(List<String> query) {
        return program().args(List.of("--noheader", "--parsable2", "show")).args(query);
    }

    /** Adds the entities that the words select. It is an error to add what exists. */
    Command add(String entity, List<String> selection, List<String> settings) {
        return Command.of(
                Command.Kind.BOUNDED,
                program()
                        .args(List.of("--immediate", "add", entity))
                        .args(selection)
                        .args(settings));
    }

    Command modify(String entity, List<String> selection, List<String> settings, List<String> formerSettings) {
        return Command.of(Command.Kind.BOUNDED, modification(entity, selection, settings))
                .undoneBy(modification(entity, selection, formerSettings), "set " + String.join(" ", formerSettings));
    }

    /** Selects by name within the cluster. */
    List<String> named(Collection<String> names, String... more) {
        return Stream.concat(Stream.of("name=" + String.join(",", names), "cluster=" + cluster), Stream.of(more))
                .toList();
    }

    private Shell modification(String entity, List<String> selection, List<String> settings) {
        return program()
                .args(List.of("--immediate", "modify", entity, "where"))
                .args(selection)
                .arg("set")
                .args(settings);
    }

    private Shell program() {
        return Shell.of("env", "SLURM_CONF=" + config, "sacctmgr");
    }
}
