package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.source.Yaml;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the controller's saved state is found. Programs that hang or fail stand in for a dead mount. */
final class ControllerStateTest {
    private static final Value VARIABLES = Yaml.load(
                    Path.of("../roles/controller_state/vars/main.yml"), (origin, problem) -> {})
            .value();
    private static final String PROBE = probe(Map.of());

    private Project head;

    @BeforeEach
    void configure(@TempDir Path folder) {
        head = new Project(folder).write("slurm.conf", """
                SlurmctldHost=one(10.0.0.1)
                SlurmctldHost=two(10.0.0.2)
                StateSaveLocation=%s/state
                """.formatted(folder));
    }

    @Test
    void theFolderIsNamedOnlyIfItHoldsState() {
        assertThat(run(PROBE).exited(0).out().lines()).containsExactly("one", "two");
        head.write("state/clustername", "lab");
        assertThat(run(PROBE).exited(0).out().lines())
                .containsExactly("one", "two", head.path("state").toString());
    }

    @Test
    void aHandWrittenFileHasItsStateWhereTheAdoptionFoundIt() {
        String kept = head.path("kept").toString();
        String probe = probe(Map.of("slurm_state_dir", kept));
        head.write("kept/clustername", "lab").write("state/clustername", "lab");

        head.write("slurm.conf", "Include site.conf\n");
        assertThat(run(probe).exited(0).out().lines()).containsExactly(kept);
        head.write("slurm.conf", "# Written by hpcplay\nStateSaveLocation=" + head.path("state") + "\n");
        assertThat(run(probe).exited(0).out().lines())
                .containsExactly(head.path("state").toString());
        head.program("rm", "slurm.conf").exited(0);
        assertThat(run(probe).exited(0).out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "StateSaveLocation=state/   # keep!",
                "  statesavelocation = \"state\"",
                "SlurmUser=slurm StateSaveLocation=state MaxArraySize=9",
                "StateSaveLocation=old\nStateSaveLocation=state\n#StateSaveLocation=old",
                "Include site.conf"
            })
    void theClustersNameIsFoundHoweverTheFolderIsWritten(String lines) {
        head.write("slurm.conf", lines + "\n")
                .write("site.conf", "StateSaveLocation=state\n")
                .write("state/clustername", "lab");
        assertThat(run(records()).exited(0).out()).endsWith("== cluster name\nlab");
    }

    @ParameterizedTest
    @ValueSource(strings = {"exec sleep 60", "echo 'stat: Stale file handle' >&2; exit 1"})
    void aDeadMountIsNotAnEmptyFolder(String behaviour) {
        standIn("stat", behaviour);
        assertThat(run(PROBE).exited(1).err()).contains(head.path("state") + " does not answer");
    }

    @Test
    void theClustersNameComesFromThePresentFolderOrElseTheNewOne() {
        assertThat(run(records()).exited(0).out()).endsWith("== cluster name\n");
        head.write("new/clustername", "next");
        assertThat(run(records()).exited(0).out()).endsWith("== cluster name\nnext");
        head.write("state/clustername", "lab");
        assertThat(run(records()).exited(0).out()).endsWith("== cluster name\nlab");
    }

    @Test
    void aDeadMountIsNotAClusterWithoutAName() {
        standIn("cat", "exec sleep 60");
        assertThat(run(records()).exited(1).err()).contains(head.path("state") + " does not answer");
    }

    @ParameterizedTest
    @CsvSource({"/clusterfs/state, /clusterfs", "/clusterfs, /clusterfs", "/clusterfs2/state, None", "'', None"})
    void aDroppedShareCountsIfItHoldsTheState(String folder, String dropped) {
        Value node = Fields.of("retired", List.of(Fields.of("path", "/opt"), Fields.of("path", "/clusterfs")));
        Map<String, Value> known = Map.of("shared_storage_node", node, "controller_state_old_dir", Value.of(folder));
        assertThat(evaluated("controller_state_dropped", known)).isEqualTo(dropped);
    }

    @ParameterizedTest
    @CsvSource({
        "'',                    True",
        "two,                   True",
        "two /var/stale,        True",
        "two one,               False",
        "renamed /shared/state, False"
    })
    void aHeadIsNewUnlessItWasAControllerOrSeesTheState(String found, String isNew) {
        Map<String, Value> known = Map.of(
                "cluster_head", Value.of("n1"),
                "cluster_plan", Fields.of("hostnames", Map.of("n1", "one"), "state_dir", "/shared/state"),
                "controller_state_found", Fields.of("stdout_lines", List.of(found.split(" ", -1))));
        assertThat(evaluated("controller_state_head_is_new", known)).isEqualTo(isNew);
    }

    private static String probe(Map<String, String> kept) {
        return evaluated("controller_state_probe", Map.of("cluster_kept", Values.from(kept)));
    }

    private static String evaluated(String name, Map<String, Value> known) {
        Map<String, Value> all = new HashMap<>(((Value.Dict) VARIABLES).fields());
        all.putAll(known);
        return PythonText.str(Site.templar(all).resolve(new Fields("the role", VARIABLES).get(name)));
    }

    private String records() {
        return new HeadRecords("roster.json", "new").script().text();
    }

    private void standIn(String program, String script) {
        head.write("bin/" + program, "#!/bin/sh\n" + script + "\n")
                .program("chmod", "+x", "bin/" + program)
                .exited(0);
    }

    private Project.Ran run(String script) {
        return head.program("sh", "-c", "PATH=$PWD/bin:$PATH\n" + script.replace("/etc/slurm/", ""));
    }
}
