package hpcplay.run;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FreeStrategyTest {
    @TempDir
    Path folder;

    @Test
    void aHostFinishesItsHandlersWhileAnotherIsInItsFirstTask() {
        Project project = new Project(folder)
                .write("roles/r/tasks/main.yml", "- {command: 'true', notify: topic}\n")
                .write(
                        "roles/r/handlers/main.yml",
                        "- {listen: topic, shell: 'echo {{ inventory_hostname }} >>{{ out }}/order'}\n");

        Project.Ran ran = project.play("""
                - hosts: all
                  strategy: free
                  gather_facts: false
                  tasks:
                    - {wait_for: {path: '{{ out }}/order', search_regex: n2, timeout: 20}, when: inventory_hostname == 'n1'}
                    - block: [{fail: , when: inventory_hostname != 'n1'}]
                      rescue: [{fail: , when: inventory_hostname == 'n3'}, set_fact: {word: rescued}]
                    - include_role: {name: r}
                - {hosts: all, gather_facts: false, tasks: [assert: {that: hostvars.n2.word == 'rescued'}]}
                """).exited(2);

        assertThat(project.read("order")).isEqualTo("n2\nn1\n");
        assertThat(ran.recap("n1")).isEqualTo("ok=5 changed=2 skipped=1");
        assertThat(ran.recap("n3")).isEqualTo("failed=1 skipped=1 rescued=1");
    }

    @Test
    void aThrottleHoldsAcrossHostsAndRunningOnceDoesNot() {
        Project project = new Project(folder)
                .write(
                        "alone.yml",
                        "- {shell: 'mkdir {{ out }}/lock && sleep 0.1 && rmdir {{ out }}/lock', throttle: 1}\n");
        Project.Ran ran = free(project, "free", "include_tasks: alone.yml, {debug: , run_once: true}")
                .exited(0);
        assertThat(ran.recap("n3")).isEqualTo("ok=3 changed=1");
        assertThat(ran.err()).contains("this runs for every host");
    }

    @Test
    void pinnedHostsKeepTheirFork() {
        Project project = new Project(folder);
        String note = "shell: 'printf {{ inventory_hostname }} >>{{ out }}/order'";
        free(project, "host_pinned", note + ", " + note, "--forks=1").exited(0);
        assertThat(project.read("order")).isEqualTo("n1n1n2n2n3n3");
    }

    @Test
    void aMistakeInAnIncludeEndsTheRunAsInStep() {
        Project project = new Project(folder).write("bad.yml", "- cpoy:\n");
        assertThat(free(project, "free", "include_tasks: bad.yml").exited(4).err())
                .contains("bad.yml:1:3")
                .doesNotContain("Exception");
    }

    @Test
    void aFailureCountsThoughAnotherHostHasEndedThePlay() {
        String tasks = "{shell: 'touch {{ out }}/begun; sleep 0.5; false', when: inventory_hostname == 'n1'},"
                + " shell: 'until [ -e {{ out }}/begun ]; do sleep 0.05; done', meta: end_play";
        assertThat(free(new Project(folder), "free", tasks).exited(2).recap("n1"))
                .isEqualTo("failed=1");
    }

    private static Project.Ran free(Project project, String strategy, String tasks, String... options) {
        return project.play(
                "- {hosts: all, strategy: %s, gather_facts: false, tasks: [%s]}".formatted(strategy, tasks), options);
    }

    @Test
    void aRetrySeesWhatAnotherHostHasSetMeanwhile(@TempDir Path place) {
        new Project(place).play("""
                        - hosts: n1:n2
                          gather_facts: false
                          strategy: free
                          tasks:
                            - {wait_for: {path: "{{ out }}/tried"}, when: inventory_hostname == 'n2'}
                            - {set_fact: {ready: true}, when: inventory_hostname == 'n2'}
                            - shell: test ! -e {{ out }}/once || touch {{ out }}/tried; touch {{ out }}/once
                              until: range(3000) | sum > 0 and hostvars.n2.ready is defined
                              retries: 300
                              delay: 0.1
                        """).exited(0);
    }
}
