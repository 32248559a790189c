package hpcplay.module.control;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The verdicts are held against Ansible's in the conformance case argument-specs. These are our messages. */
class ValidateTest {
    @TempDir
    Path folder;

    @Test
    void aRoleFailsWithEveryMistakeAndShowsNoSecret() {
        Project project = new Project(folder)
                .write("roles/db/tasks/main.yml", "- file: {path: '{{ out }}/ran', state: touch}\n")
                .write("roles/db/meta/argument_specs.yml", """
                        argument_specs:
                          main:
                            options:
                              size: {type: int}
                              owner: {required: true}
                              pin: {type: int, no_log: true}
                              users: {type: list, elements: dict, options: {shell: {choices: [sh]}}}
                        """);

        Project.Ran ran = project.play("""
                - hosts: n1
                  gather_facts: false
                  vars: {pin: hunter2, users: [{shell: csh}]}
                  roles: [{role: db, size: big, sise: 1}]
                """).exited(2);

        assertThat(ran.out())
                .contains("'size' must be of type int, not 'big'", "missing required arguments: owner")
                .contains("'users[0].shell' must be one of 'sh', not 'csh'", "did you mean 'size'?", "'pin' must be")
                .doesNotContain("hunter2");
        assertThat(project.path("ran")).doesNotExist();
    }

    @Test
    void whatADryRunDoesNotKnowPasses() {
        Project.Ran ran = new Project(folder).tasks("""
                - {command: echo 1, register: said}
                - validate_argument_spec: {argument_spec: {size: {type: int, choices: [1]}}}
                  vars: {size: '{{ said.stdout }}'}
                """, "--check");
        assertThat(ran.exited(0).recap("n1")).isEqualTo("ok=2 changed=1");
    }
}
