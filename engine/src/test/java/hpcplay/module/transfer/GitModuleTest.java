package hpcplay.module.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Tools;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GitModuleTest extends Site {
    private static final String COMMIT =
            "commit() { echo $1 >file; git add file; git -c user.name=T -c user.email=t@localhost commit -qm $1; }; ";

    @BeforeEach
    void publish() {
        shell("git init -q -b main www/tool; cd www/tool; commit one; git tag v1; commit two; git update-server-info");
    }

    private String shell(String script) {
        return project.program("sh", "-ec", COMMIT + script).exited(0).out();
    }

    private static String checkout(String more) {
        return "- git: {repo: '{{ out }}/www/tool', dest: 'HOST/my tool', " + more + "}\n";
    }

    @Test
    void clonesOnceAndADryRunKnowsIt() {
        String task = checkout("version: v1");
        assertThat(run(task + task, "--dry-run").exited(0).recap("n1")).contains("changed=1");
        assertThat(project.path("host/my tool")).doesNotExist();
        assertThat(run(task + task).exited(0).recap("n1")).contains("changed=1");
        assertThat(project.read("host/my tool/file")).isEqualTo("one\n");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCloneThatIsKilledLeavesNoHalfAndTheNextRunMakesIt(boolean directoryExists) {
        String task = "- git: {repo: '{{ out }}/www/tool', dest: \"HOST/-* '$(x)\\n\", executable: '%s'}\n";
        project.write("dying", "#!/bin/sh\ngit \"$@\" || exit\n[ \"$1\" != clone ] || kill -KILL $PPID\n");
        shell("chmod +x dying; cd host; rmdir staging" + (directoryExists ? "; mkdir \"./-* '\\$(x)\n\"" : ""));

        run(task.formatted("{{ out }}/dying")).exited(2);
        assertThat(shell("find host -path '*/.hpcplay.*' -prune -o -type f -print"))
                .isEmpty();

        run(task.formatted("git")).exited(0);
        assertThat(shell("cat host/*/file; find host -name '.hpcplay*'; git -C host/* status --short"))
                .isEqualTo("two\n");
    }

    @Test
    void updatesAndRollsBack() {
        String task = checkout("depth: 1");
        run(task).exited(0);
        shell("cd www/tool; commit three");
        String before = project.tree("host");
        assertThat(run(task, "--dry-run").exited(0).recap("n1")).contains("changed=1");
        assertThat(project.tree("host")).isEqualTo(before);

        run(task, "--save-scripts", project.path("scripts").toString()).exited(0);
        assertThat(project.read("host/my tool/file")).isEqualTo("three\n");
        Tools.assertShellcheckPasses(project, "scripts/n1.sh");
        project.records("rollback", "last", "--yes").exited(0);
        assertThat(shell("cd 'host/my tool'; cat file; git branch --show-current"))
                .isEqualTo("two\nmain\n");
    }

    @Test
    void discardsLocalChangesOnlyIfForced() {
        run(checkout("")).exited(0);
        project.write("host/my tool/file", "edited\n");
        assertThat(run(checkout("version: v1")).exited(2).all()).contains("Local modifications exist");
        assertThat(project.read("host/my tool/file")).isEqualTo("edited\n");
        run(checkout("force: true")).exited(0);
        assertThat(project.read("host/my tool/file")).isEqualTo("two\n");
    }

    @Test
    void keepsThePasswordToItself() {
        watch("git");
        String task = """
                - git: {repo: 'http://alice:{{ site_password }}@SERVER/private/tool/.git', dest: 'HOST/tool'}
                  environment: {PATH: '{{ out }}/bin:/usr/bin:/bin'}
                """;
        Project.Ran ran = run(
                task + task,
                secrets(),
                "-vv",
                "--save-scripts",
                project.path("scripts").toString());
        assertThat(ran.exited(0).recap("n1")).contains("changed=1");
        assertThat(project.read("host/tool/file")).isEqualTo("two\n");
        assertNoTraceOfThePassword(ran);
        Tools.assertShellcheckPasses(project, "scripts/n1.sh");
    }

    @Test
    void handsItsOptionsToSsh() {
        project.write("ssh", "for word; do echo \"$word\"; done >" + project.path("calls") + "; exit 1");
        run("""
                - git: {repo: 'git@localhost:tool', dest: 'HOST/tool', key_file: '/my key', accept_newhostkey: true, ssh_opts: -p 2}
                  environment: {GIT_SSH_COMMAND: 'sh {{ out }}/ssh', GIT_SSH_VARIANT: ssh}
                """).exited(2);
        assertThat(project.read("calls")).contains("-p\n2\n-o\nStrictHostKeyChecking=accept-new\n", "-i\n/my key\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            version: --upload-pack=x  | does not start with '-'
            umask: 022                | octal in quotes
            executable: /no/such/git  | install it first
            """)
    void refusesBadInput(String arguments, String message) {
        assertThat(run(checkout(arguments)).all()).contains(message);
        assertThat(project.path("host/my tool")).doesNotExist();
    }
}
