package hpcplay.run;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AsyncTest {
    private static final String AWAIT = """
            - {async_status: {jid: '{{ job.ansible_job_id }}'}, register: end, until: end.finished, retries: 200, delay: 0.1}
            """;

    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void keepJobsInTheProject() {
        project = new Project(folder).write("group_vars/all.yml", "ansible_async_dir: '{{ out }}/jobs'\n");
    }

    @Test
    void aJobRunsOnWhileLaterTasksDo() {
        project.tasks("""
                - shell: until [ -e go ]; do sleep 0.05; done; cat; echo "it's $WORD" >&2
                  args: {chdir: '{{ out }}', stdin: fed}
                  environment: {WORD: late}
                  async: 20
                  poll: 0
                  register: job
                - {async_status: {jid: '{{ job.ansible_job_id }}'}, register: early}
                - file: {path: '{{ out }}/go', state: touch}
                """ + AWAIT + """
                - async_status: {jid: '{{ job.ansible_job_id }}', mode: cleanup}
                - {async_status: {jid: '{{ job.ansible_job_id }}'}, register: gone, ignore_errors: true}
                - assert:
                    that:
                      - job is changed and job.started and not job.finished
                      - early is not changed and not early.finished
                      - end is changed and end.rc == 0 and end.stdout == 'fed' and end.stderr == "it's late"
                      - end.cmd.startswith('until') and gone.msg == 'could not find job'
                """).exited(0);
        assertThat(project.path("jobs")).isEmptyDirectory();
    }

    @Test
    void aJobsFailureComesWithItsStatusAndItsSecretsStayHidden() {
        Project.Ran ran = project.tasks(
                "- {shell: 'echo {{ db_password }}; exit 3', async: 20, poll: 0, register: job}\n" + AWAIT,
                "-v",
                "-e",
                "db_password=hunter2");
        assertThat(ran.exited(2).all()).contains("non-zero return code").doesNotContain("hunter2");
        assertThat(project.program("grep", "-rl", "hunter2", ".").out())
                .hasLineCount(1)
                .endsWith("/stdout\n");
    }

    @Test
    void aTaskThatIsWaitedForEndsAtItsLimit() {
        Project.Ran ran = project.tasks("""
                - {command: echo hi, async: 5, register: quick}
                - assert: {that: quick.stdout == 'hi' and quick.finished}
                - {command: sleep 30, async: 1, poll: 1}
                """);
        assertThat(ran.exited(2).out()).contains("did not complete within the requested time - 1s");
        assertThat(ran.recap("n1")).isEqualTo("ok=2 changed=1 failed=1");
    }

    @Test
    void anotherModuleEndsWithinItsTaskAndTellsItsResultLater() {
        project.tasks("- {file: {path: '{{ out }}/made', state: directory}, async: 9, poll: 0, register: job}\n" + AWAIT
                        + "- assert: {that: end is changed and end.state == 'directory'}")
                .exited(0);
        Project.Ran failed =
                project.tasks("- {file: {path: '{{ out }}/none'}, async: 9, poll: 0, register: job}\n" + AWAIT);
        assertThat(failed.exited(2).recap("n1")).isEqualTo("ok=1 changed=1 failed=1");
    }

    @Test
    void aDryRunStartsNothingAndItsScriptWaitsForTheJob() {
        String tasks = "- {shell: 'sleep 0.3; cp {{ out }}/input {{ out }}/first', async: 20, poll: 0, register: job}\n"
                + AWAIT + "- command: cp {{ out }}/first {{ out }}/second";
        project.tasks(
                        tasks,
                        "--dry-run",
                        "--save-scripts",
                        project.path("scripts").toString())
                .exited(0);
        assertThat(project.path("jobs")).doesNotExist();

        String[] script = {"env", "XDG_STATE_HOME=" + project.path("state"), "sh", "scripts/n1.sh"};
        assertThat(project.program(script).exited(1).err()).contains("the job failed");
        project.write("input", "data").program(script).exited(0);
        assertThat(project.read("second")).isEqualTo("data");
    }
}
