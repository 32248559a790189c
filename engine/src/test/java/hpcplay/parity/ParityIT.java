package hpcplay.parity;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.Cluster;
import hpcplay.source.Json;
import hpcplay.source.SourceFiles;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds modules to the answers that ansible-core 2.19 gave on a like host. docs/testing.md describes the cases. */
@Tag("lab")
@Tag("slow")
class ParityIT {
    private static final Path SUBJECTS = Path.of("src/test/resources/parity").toAbsolutePath();
    private static final String HOST = "node01";
    private static final String TWIN = "node02";
    private static final String SNAPSHOT = "find /etc /home /opt /root /usr/local /var/spool /var/lib/apt"
            + " /var/lib/dpkg /var/cache/apt -xdev -printf '%p %m %U:%G %s %T@\\n' | sort";

    @TempDir
    Path folder;

    static Stream<String> subjects() {
        return SourceFiles.list(SUBJECTS).stream()
                .map(subject -> subject.getFileName().toString())
                .filter(name -> name.matches(System.getProperty("parity", ".*")));
    }

    @ParameterizedTest
    @MethodSource("subjects")
    void answersAsAnsibleDoes(String name) throws IOException {
        Subject subject = Subject.read(SUBJECTS.resolve(name));
        String ansible = System.getProperty("ansible");
        if (ansible != null) record(name, subject, ansible);

        try (Cluster lab = boot(name, subject, List.of(), subject.replayed() ? List.of(HOST, TWIN) : List.of(HOST))) {
            String site = writePlaybook(subject, true);
            String hosts = lab.inventory(folder, "").toString();
            String fresh = root(lab, HOST, SNAPSHOT);
            lab.hpcplay(site, "-i", hosts, "--dry-run").succeeded();
            assertThat(root(lab, HOST, SNAPSHOT)).as("after a dry run").isEqualTo(fresh);

            String original = root(lab, HOST, subject.restored());
            String scripts = folder.resolve("scripts").toString();
            Cluster.Run run = lab.hpcplay(site, "-i", hosts, "-v", "--save-scripts", scripts);
            Path log = Files.writeString(Path.of("target", "parity-" + name + ".log"), run.output());
            run.succeeded();
            assertThat(differences(name, subject)).as("see %s", log).isEmpty();

            if (subject.replayed()) replay(lab, name, subject, Path.of(scripts));
            if (subject.restored().isEmpty()) return;
            lab.hpcplay("rollback", "last", "--yes").succeeded();
            assertThat(root(lab, HOST, subject.restored())).as("after rollback").isEqualTo(original);
        }
    }

    private void record(String name, Subject subject, String ansible) throws IOException {
        List<String> python = new ArrayList<>(List.of("python3", "python3-apt"));
        python.addAll(subject.forAnsible());
        try (Cluster lab = boot(name, subject, python, List.of(HOST))) {
            Cluster.Run run = lab.run(
                    "env",
                    "ANSIBLE_PIPELINING=1",
                    "ANSIBLE_PYTHON_INTERPRETER=/usr/bin/python3",
                    // Every lab has the same addresses, so each needs its own shared connections.
                    "ANSIBLE_SSH_CONTROL_PATH_DIR=" + folder,
                    ansible,
                    writePlaybook(subject, false),
                    "-v",
                    "-i",
                    lab.inventory(folder, "").toString());
            Files.writeString(Path.of("target", "parity-" + name + "-ansible.log"), run.output());
            run.succeeded();
        }
        String lines = answers(folder).entrySet().stream()
                .map(step -> Json.write(Value.of(step.getKey())) + ": " + Json.write(step.getValue()))
                .collect(joining(",\n", "{\n", "\n}\n"));
        Files.writeString(SUBJECTS.resolve(name).resolve("answers.json"), lines);
        Files.delete(folder.resolve("answers.json"));
    }

    private Cluster boot(String name, Subject subject, List<String> further, List<String> hosts) {
        List<String> installed = new ArrayList<>(subject.packages());
        installed.addAll(further);
        List<String> offered = new ArrayList<>(installed);
        offered.addAll(subject.available());
        Cluster lab = Cluster.up("parity-" + name, subject.suite(), offered, hosts.toArray(String[]::new));
        try {
            lab.run("cp", "-rT", SUBJECTS.resolve(name).toString(), folder.toString())
                    .succeeded();
            lab.share(SUBJECTS.resolve(name));
            String install = "apt-get -qq update; DEBIAN_FRONTEND=noninteractive apt-get -qq install"
                    + " --no-install-recommends " + String.join(" ", installed);
            for (String host : hosts) {
                root(lab, host, "set -e; " + install + "\n" + subject.prepare());
                // sudo notes its first use in the user's home, which must not count against a dry run.
                lab.shell(host, "sudo true").succeeded();
            }
            return lab;
        } catch (AssertionError failure) {
            lab.close();
            throw failure;
        }
    }

    private String writePlaybook(Subject subject, boolean withDryRuns) throws IOException {
        String playbook = Questions.playbook(subject, HOST, folder.resolve("answers.json"), withDryRuns);
        return Files.writeString(folder.resolve("site.yml"), playbook).toString();
    }

    private List<String> differences(String name, Subject subject) {
        Map<String, Value> recorded = answers(SUBJECTS.resolve(name));
        Map<String, Value> given = answers(folder);
        assertThat(given.keySet()).containsExactlyInAnyOrderElementsOf(recorded.keySet());
        List<String> differences = new ArrayList<>();
        for (Subject.Step step : subject.steps()) {
            Map<String, Value> expected = new LinkedHashMap<>(((Value.Dict) recorded.get(step.name())).fields());
            expected.putAll(step.ours());
            expected.put(Questions.UNTOUCHED, Value.TRUE);
            expected.put(Questions.FORESEEN, expected.get("changed"));
            ((Value.Dict) given.get(step.name())).fields().forEach((question, answer) -> {
                boolean skipped = question.equals(Questions.FORESEEN) && answer instanceof Value.None;
                String wanted = expected.containsKey(question) ? Json.writeReadable(expected.get(question)) : "nothing";
                if (skipped || wanted.equals(Json.writeReadable(answer))) return;
                differences.add("%n%s: %s is %s, not %s"
                        .formatted(step.name(), question, Json.write(answer), wanted.replaceAll("\n *", " ")));
            });
        }
        return differences;
    }

    private static void replay(Cluster lab, String name, Subject subject, Path scripts) {
        if (!Files.exists(scripts.resolve(HOST + ".sh"))) return;
        lab.share(scripts);
        root(
                lab,
                TWIN,
                "HPCPLAY_SECRETS=/srv/shared/" + name + "/secrets sh /srv/shared/scripts/" + HOST + ".sh --any-host");
        String states = subject.steps().stream()
                .map(Subject.Step::state)
                .distinct()
                .map(state -> Shell.of("sh", "-c", state).text())
                .collect(joining("\n", "cd ~admin\n", "\ntrue"));
        assertThat(root(lab, TWIN, states)).as("after the stored script").isEqualTo(root(lab, HOST, states));
    }

    private static Map<String, Value> answers(Path folder) {
        return ((Value.Dict) Json.parse(SourceFiles.read(folder.resolve("answers.json")))).fields();
    }

    private static String root(Cluster lab, String host, String script) {
        return lab.shellAsRoot(host, "exec 2>&1\n" + script).succeeded().output();
    }
}
