package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainCommandTest {
    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void setUp() {
        project = new Project(folder).write("site.yml", "- {hosts: all, gather_facts: false, tasks: [ping: ]}");
    }

    @Test
    void namesEverySettingAndAgreesWithARun() {
        project.write("hosts", "[nodes]\nn1 size=4\n[all:vars]\nansible_connection=local\nsize=2\n")
                .write("roles/disk/defaults/main.yml", "size: 1")
                .write("group_vars/nodes/disks.yml", "# The disks\nsize: 3")
                .write("host_vars/n1.yml", "size: 5")
                .write("sizes.yml", "base: 7\nsize: '{{ base * 10 }}'")
                .write("site.yml", """
                        - hosts: all
                          gather_facts: false
                          vars:
                            size: 6
                          vars_files: [sizes.yml]
                          roles: [disk]
                          tasks: [debug: {var: size}]
                        """);
        assertThat(explain("size")).isEqualTo("""
                size = 70
                  set by     sizes.yml:2
                  written    "{{ base * 10 }}"
                  overrides  site.yml:4  6
                  overrides  host_vars/n1.yml:1  5
                  overrides  hosts:2  4
                  overrides  group_vars/nodes/disks.yml:2  3
                  overrides  hosts:5  2
                  overrides  roles/disk/defaults/main.yml:1  1
                """);
        assertThat(project.play(project.read("site.yml")).out()).contains("\"size\": 70");
        assertThat(explain("size", "-e", "size=big"))
                .startsWith("size = \"big\"\n  set by     -e\n  overrides  sizes.yml:2");
    }

    @Test
    void tellsOfTasksThatSeeAnotherValueOrSetOne() {
        project.write("roles/inner/defaults/main.yml", "size: 1")
                .write(
                        "roles/inner/tasks/main.yml",
                        "- {name: Inside, ping: }\n- include_tasks: main.yml\n- include_tasks: '{{ ansible_os_family }}.yml'")
                .write("vars/later.yml", "\nsize: 4")
                .write("site.yml", """
                        - hosts: all
                          tasks:
                            - include_role: {name: inner}
                            - {name: Own, ping: , vars: {size: 2}}
                            - set_fact: {size: 3}
                            - {ping: , register: size}
                            - include_vars: later.yml
                        """);
        assertThat(explain("size"))
                .containsSubsequence("\"inner : Inside\"", "size = 1", "\"Own\"", "size = 2", "site.yml:4")
                .contains(
                        "set_fact sets it during a run: site.yml:5",
                        "register sets it during a run: site.yml:6",
                        "include_vars sets it during a run: vars/later.yml:2");
    }

    @Test
    void itRunsNothingAndShowsNoSecret() {
        project.write("group_vars/all.yml", """
                        piped: "{{ lookup('pipe', 'touch %s') }}"
                        cores: "{{ ansible_processor_vcpus }}"
                        db_password: hunter21
                        url: "db://{{ db_password }}"
                        """.formatted(project.path("touched")))
                .write("host_vars/n1.yml", "db_password: hunter22");
        assertThat(explain("piped")).contains("known only in a run", "a lookup");
        assertThat(project.path("touched")).doesNotExist();
        assertThat(explain("cores")).contains("known only in a run", "'ansible_processor_vcpus' is undefined");
        assertThat(explain("db_password") + explain("url"))
                .contains("(secret)", "overrides")
                .doesNotContain("hunter2");
    }

    @Test
    void withoutAPlaybookTheBundledRolesCount() {
        project.write("hosts", "[head]\nn1\n[workers]\nn1\n[accounting]\nn1\n")
                .write("group_vars/all.yml", "slurm_default_account: staff");
        String hosts = project.path("hosts").toString();
        assertThat(Project.hpcplay("explain", "slurm_default_account", "--host", "n1", "-i", hosts)
                        .exited(0)
                        .out())
                .containsSubsequence(
                        "= \"staff\"",
                        "group_vars/all.yml:1",
                        "overrides",
                        "roles/slurm_accounting/defaults/main.yml:",
                        "\"users\"");
        assertThat(Project.hpcplay("explain", "slurm_partitons", "--host", "n1", "-i", hosts)
                        .exited(1)
                        .err())
                .contains("did you mean 'slurm_partitions'?");
    }

    private String explain(String variable, String... options) {
        Stream<String> words = Stream.of(
                "explain",
                variable,
                project.path("site.yml").toString(),
                "--host",
                "n1",
                "-i",
                project.path("hosts").toString());
        return Project.hpcplay(Stream.concat(words, Stream.of(options)).toArray(String[]::new))
                .exited(0)
                .out()
                .replace(folder + "/", "");
    }
}
