package hpcplay.module.hpc.determined;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import hpcplay.cli.Project;
import hpcplay.transport.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The probes' shell functions, on a folder, stand-ins and a server of the test's own. */
class ProbesTest {
    private static final String ME = System.getProperty("user.name");

    @TempDir
    Path folder;

    private Project project;
    private final Measured cluster = new Measured();

    @BeforeEach
    void lookForStandInsFirst() {
        project = new Project(folder);
        cluster.variables.put("determined_check_path", folder + "/bin");
    }

    private Answers run(String functions, Shell... calls) {
        project.write(
                "probe",
                new Probes(cluster.setup()).script(functions, List.of(calls)).text());
        return Answers.parse(project.program("sh", "probe").exited(0).out());
    }

    private void standIn(String name, String script) {
        project.write("bin/" + name, "#!/bin/sh\n" + script).program("chmod", "+x", "bin/" + name);
    }

    @Test
    void aCommandCanHangBeMissingOrPoseAsAnotherSection() {
        cluster.variables.put("determined_check_timeout", 2);
        Answers answers = run(
                "admin",
                Shell.of("ask", "hung", "sh", "-c", "trap '' TERM; echo started; sleep 60"),
                Shell.of("ask", "missing", "no-such-program"),
                Shell.of("ask", "posing", "printf", "== hung\\nno line end"),
                Shell.of("ask_as", "no-such-user", "other", "true"));
        assertThat(answers.get("hung")).isEqualTo(Answer.none("no answer in time"));
        assertThat(answers.get("missing").complaint()).isEqualTo("no-such-program is not installed");
        assertThat(answers.text("posing")).contains(" == hung\nno line end");
        assertThat(answers.get("other")).isEqualTo(Answer.none("there is no user no-such-user"));
    }

    @Test
    void aMarkThatNobodyTakesAwayGoesByItself() {
        Path shared = project.write("it's $shared/other", "").path("it's $shared");
        Answers answers = run(
                "beacons",
                Shell.of("mark", ME, shared.toString(), ".mark", "3"),
                Shell.of("ask", "there", "cat", shared + "/.mark"),
                Shell.script("for _ in $(seq 100); do [ -e {} ] && sleep 0.2; done", shared + "/.mark"),
                Shell.of("unmark", ME, shared.toString(), ".mark"));
        assertThat(answers.text("there")).contains(".mark");
        assertThat(answers.get("unmark " + shared).exited(1)).isTrue();
        assertThat(shared.toFile().list()).containsExactly("other");
    }

    @Test
    void aPbsJobThatGetsNoTurnIsDeleted() {
        standIn("qsub", "cat >" + folder + "/script; exec sleep 60");
        standIn("qselect", "echo 7.pbs01");
        standIn("qdel", "echo \"$@\" >" + folder + "/deleted");
        Answers answers = run("jobs", Shell.of("pbs_job", "job", ME, "name", "2", "0", "exit 0"));
        assertThat(answers.get("job").exited(124)).isTrue();
        assertThat(project.read("script") + project.read("deleted")).isEqualTo("exit 0\n7.pbs01\n");
    }

    @Test
    void anAddressIsAskedDirectlyOrThroughTheProxy() throws IOException {
        Assumptions.assumeTrue(project.program("sh", "-c", "python3 -V").status() == 0);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(exchange.getRequestURI().isAbsolute() ? 200 : 404, -1);
            exchange.close();
        });
        server.start();
        try {
            cluster.variables.put("determined_check_timeout", 30);
            String url = "http://127.0.0.1:" + server.getAddress().getPort();
            Answers answers = run(
                    "admin",
                    Shell.of("fetch", url + "/direct", ""),
                    Shell.of("fetch", url + "/proxied", url),
                    Shell.of("fetch", "file:" + folder, ""));
            assertThat(answers.text("url " + url + "/direct")).contains("404");
            assertThat(answers.text("url " + url + "/proxied")).contains("200");
            assertThat(answers.text("url file:" + folder)).contains("200");
        } finally {
            server.stop(0);
        }
    }

    @Test
    void wrongInputIsRefusedBeforeAnyProbe() {
        String playbook = "- {hosts: all, gather_facts: false, roles: [determined_check]}";
        assertThat(project.play(playbook).exited(2).out()).contains("it has 0 and 0");
        // Nothing is measured, so these need no way to be reached.
        project.write(
                "hosts",
                "[determined]\nadmin\n[workers]\nworker\n[all:vars]\nansible_ssh_common_args=-o ProxyCommand=false\n");
        assertThat(project.play(playbook, "-e", "determined_check_timeout=soon")
                        .exited(2)
                        .out())
                .contains("'determined_check_timeout' must be a whole number")
                .doesNotContain("Measure");
        assertThat(project.play(playbook, "-e", "report=" + folder + "/no/r.json")
                        .exited(2)
                        .out())
                .contains("report must name a file in a folder that you can write to")
                .doesNotContain("Measure");
    }
}
