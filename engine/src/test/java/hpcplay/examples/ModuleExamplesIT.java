package hpcplay.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Cluster;
import hpcplay.lab.RpmRepository;
import hpcplay.source.SourceFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs every module's example, as a play of one playbook. The hosts have Debian 12, the last with apt-key.
 * {@code examples/modules.yml} says what each must bring about, and which of them meet a stand-in.
 */
@Tag("lab")
@Tag("slow")
class ModuleExamplesIT {
    private static final String HOST = "node01";
    private static final String REBOOTED = "node02";
    private static final List<String> PACKAGES = List.of(
            "cron",
            "docker-registry",
            "git",
            "hwloc-nox",
            "locales",
            "nano",
            "numactl",
            "openssl",
            "parted",
            "python3-venv",
            "tzdata",
            "vim-tiny",
            "xfsprogs");

    /** A failure is ignored so that it fails only its own case. The last task shows the groups, and that it was reached. */
    private static final String PLAY = """
            - name: %s
              hosts: %s
              become: true
              ignore_errors: true
              gather_facts: %s
              vars: {reports_password: for-the-lab, expected_cpus: 100000}
              tasks:
            %s
              post_tasks:
                - name: After the example
                  debug: {msg: "burst: {{ groups.burst | default([]) }}, os_Debian: {{ groups.os_Debian | default([]) }}"}
            """;

    @TempDir
    static Path folder;

    private static String output;
    private static List<String> heldBefore;
    private static List<String> holdAfter;

    @BeforeAll
    static void runThemAll() {
        Project project = Example.project(folder);
        project.write("site.yml", cases().stream().map(ModuleExamplesIT::play).collect(joining()));
        try (Cluster lab = Cluster.up("module-examples", Cluster.DEBIAN_12, PACKAGES, HOST, REBOOTED)) {
            prepare(lab);
            Path inventory = lab.inventory(folder, "[workers]\n" + HOST + "\n");
            heldBefore = Case.holding(cases(), lab, HOST);
            output = lab.hpcplay(project.path("site.yml").toString(), "-i", inventory.toString())
                    .succeeded()
                    .output();
            holdAfter = Case.holding(cases(), lab, HOST);
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void works(Case example) {
        String section = Stream.of(output.split("(?m)^PLAY "))
                .filter(play -> play.startsWith("[" + example.name() + "]"))
                .findFirst()
                .orElseThrow();
        assertThat(section.contains("...ignoring"))
                .as("a task failed in:%n%s", section)
                .isEqualTo(example.has("fails"));
        assertThat(heldBefore).doesNotContain(example.name());
        example.verify(section, holdAfter, folder);
    }

    static List<Case> cases() {
        return Case.read("modules.yml");
    }

    private static String play(Case example) {
        String tasks = SourceFiles.read(Example.OF_MODULES.resolve(example.name() + ".yml"));
        return PLAY.formatted(example.name(), example.host(HOST), tasks.contains("ansible_facts"), tasks.indent(4));
    }

    private static void prepare(Cluster lab) {
        RpmRepository.installTools(lab, HOST);
        new RpmRepository()
                .add("rdma-core", "1-1")
                .add("infiniband-diags", "1-1")
                .add("pdsh", "1-1")
                .add("tool", "1-1")
                .add("tool", "2-1")
                .add("slurm", "1-1")
                .add("slurm", "2-1")
                .build(lab, HOST, "/opt/rpms/base");
        new RpmRepository().add("Lmod", "1-1").build(lab, HOST, "/opt/rpms/epel");
        new RpmRepository().add("site-tools", "1-1").build(lab, HOST, "/opt/rpms/site");
        lab.share(Example.FIXTURES);
        lab.shellAsRoot(HOST, "sh /srv/shared/examples/prepare-modules.sh").succeeded();
        lab.shellAsRoot(REBOOTED, "apt-get update -qq && apt-get install -y -qq munge && touch /run/first-boot")
                .succeeded();
    }
}
