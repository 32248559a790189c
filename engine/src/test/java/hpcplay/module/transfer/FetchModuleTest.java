package hpcplay.module.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import org.junit.jupiter.api.Test;

class FetchModuleTest extends Site {
    private static final String FLAT = "- fetch: {src: 'HOST/file', dest: got/, flat: true}";

    @Test
    void fetchesOnceBelowTheHostsName() {
        project.write("host/file", "data\n");
        String task = "- fetch: {src: 'HOST/file', dest: got}";
        assertThat(run(task, "--dry-run").exited(0).out()).contains("fetched to", "changed=1");
        assertThat(project.path("got")).doesNotExist();
        assertThat(run(task).exited(0).recap("n1")).contains("changed=1");
        assertThat(project.read("got/n1" + project.path("host/file"))).isEqualTo("data\n");
        assertThat(run(task).exited(0).recap("n1")).doesNotContain("changed");
    }

    @Test
    void aPrivateFileOfSeveralPartsStaysPrivate() {
        project.program("sh", "-c", "umask 077; head -c 8388608 /dev/urandom >host/file")
                .exited(0);
        run(FLAT).exited(0);
        assertThat(project.path("got/file")).hasSameBinaryContentAs(project.path("host/file"));
        assertThat(project.tree("got")).contains("./file f 600").doesNotContain(".hpcplay");
    }

    @Test
    void aMissingFileFailsUnlessItMayBeMissing() {
        assertThat(run(FLAT).exited(2).all()).contains("does not exist");
        assertThat(run("- command: 'true'\n" + FLAT, "--check").exited(0).out()).contains("may change");
        assertThat(run(FLAT.replace("flat:", "fail_on_missing: false, flat:"))
                        .exited(0)
                        .recap("n1"))
                .doesNotContain("changed");
    }

    @Test
    void aDryRunLetsALaterTaskCopyTheFile() {
        project.write("host/file", "data\n");
        String tasks = FLAT + "\n- copy: {src: got/file, dest: 'HOST/copy'}";
        assertThat(run(tasks, "--check").exited(0).out()).contains("may change");
        run(tasks).exited(0);
        assertThat(project.read("host/copy")).isEqualTo("data\n");
    }

    @Test
    void refusesASourceThatLeadsOutOfTheFolder() {
        assertThat(run("- fetch: {src: /../../file, dest: got}").exited(2).all())
                .contains("would lead out of");
    }

    @Test
    void neitherANameFromTheHostNorALinkLeadsOutOfItsFolder() {
        project.write("host/file", "data\n").write("outside/kept", "");
        project.program("sh", "-c", "mkdir got; ln -s ../outside got/n1; ln -s ../outside/kept got/file")
                .exited(0);
        String before = project.tree("got") + project.tree("outside");
        Project.Ran ran = project.play("""
                - hosts: n1
                  gather_facts: false
                  ignore_errors: true
                  tasks:
                  - fetch: {src: "/../n2/../n2{{ out }}/host/file", dest: got}
                  - fetch: {src: "{{ out }}/host/..", dest: got/, flat: true}
                  - fetch: {src: "{{ out }}/host/file", dest: got}
                  - fetch: {src: "{{ out }}/host/file", dest: got/, flat: true}
                  - add_host: {name: ../outside, groups: odd, ansible_connection: local}
                - hosts: odd
                  gather_facts: false
                  tasks: [fetch: {src: "{{ out }}/host/file", dest: got}]
                """);
        assertThat(ran.exited(2).out().lines().filter(line -> line.matches(".* leads? out of .*")))
                .hasSize(5);
        assertThat(project.tree("got") + project.tree("outside")).isEqualTo(before);
    }

    @Test
    void removesWhatAKilledRunHasLeft() {
        String living = "got/.hpcplay-fetch." + ProcessHandle.current().pid() + ".a";
        project.write("host/file", "data\n")
                .write("got/.hpcplay-fetch.999999999.a", "")
                .write(living, "");
        run(FLAT).exited(0);
        assertThat(project.tree("got")).doesNotContain("999999999");
        assertThat(project.path(living)).exists();
    }
}
