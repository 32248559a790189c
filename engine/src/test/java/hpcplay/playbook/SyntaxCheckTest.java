package hpcplay.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SyntaxCheckTest {
    @TempDir
    Path folder;

    @Test
    void listsAllThatIsLackingAtOnceThoughARunNeverGetsThere() {
        Project project = new Project(folder)
                .write("roles/web/defaults/main.yml", "a: 1\nb: '{{ a | in_defaults }}'\n")
                .write("roles/web/filter_plugins/mine.py", "")
                .write("roles/web/library/thing", "")
                .write("roles/web/templates/a.j2", "in_template\r\n{{ a | in_template }}\r\n")
                .write("roles/web/handlers/main.yml", "- {name: h, include_tasks: handler.yml}\n")
                .write("roles/web/tasks/handler.yml", "- in_handler:\n")
                .write("roles/web/tasks/main.yml", """
                        - template: {src: a.j2, dest: /a}
                        - {include_tasks: '{{ role_path }}/tasks/{{ item }}.yml', loop: [more]}
                        """)
                .write("roles/web/tasks/more.yml", """
                        - thing: {a: "{{ lookup('odd') }}"}
                          with_odd: a
                        - file: {path: a, one: 1, two: 2}
                          debugger: never
                        - block: [include_tasks: more.yml]
                          when: a is strange
                        """);
        String tasks = "- meta: end_play\n- include_role: {name: web}";

        assertThat(project.tasks(tasks).exited(0).err()).isEmpty();
        assertThat(findings(project.tasks(tasks, "--syntax-check").exited(4)))
                .containsExactly(
                        "WARNING mine.py hpcplay does not load Ansible's plugins, so this one is not used",
                        "WARNING thing hpcplay does not load Ansible's plugins, so this one is not used",
                        "ERROR main.yml:2 unknown filter 'in_defaults'",
                        "ERROR handler.yml:1 there is no module 'in_handler'",
                        "ERROR more.yml:1 there is no module 'thing'",
                        "ERROR more.yml:1 unknown lookup 'odd'",
                        "ERROR more.yml:2 unknown loop 'with_odd'",
                        "ERROR more.yml:3 file has no parameter 'one'",
                        "ERROR more.yml:3 file has no parameter 'two'",
                        "ERROR more.yml:4 hpcplay does not support 'debugger'",
                        "ERROR more.yml:6 unknown test 'strange'",
                        "ERROR a.j2:2 unknown filter 'in_template'");
    }

    @Test
    void whatOnlyMayBeUsedGivesWarnings() {
        Project project = new Project(folder)
                .write("setup-Arch.yml", "- zzzzzz:\n")
                .write("setup-vars.yml", "a: 1\n")
                .write("other/Suse.yml", "- qqqqqq:\n")
                .write("bsd.yml", "- zzzzzz:\n")
                .write("never.yml", "- never:\n");

        Project.Ran ran = project.tasks("""
                - include_tasks: setup-{{ family }}.yml
                - {include_tasks: '{{ item }}', with_first_found: [{files: ['{{ family }}.yml', none.yml], paths: other}]}
                - include_tasks: '{{ folder }}/a.yml'
                - include_role: {name: '{{ role }}'}
                - {include_tasks: local.yml, when: has_local}
                - {include_tasks: bsd.yml, when: is_bsd}
                """, "--syntax-check");

        assertThat(findings(ran.exited(0)))
                .containsExactly(
                        "WARNING site.yml:6 what this includes is known only in a run, so it was not checked",
                        "WARNING site.yml:7 what this includes is known only in a run, so it was not checked",
                        "WARNING setup-Arch.yml:1 there is no module 'zzzzzz' (only if the run takes this file for 'setup-{{ family }}.yml')",
                        "WARNING Suse.yml:1 there is no module 'qqqqqq' (only if the run takes this file for 'other/{{ family }}.yml')",
                        "WARNING site.yml:8 there is no task file 'local.yml' (only if the include's condition holds)",
                        "WARNING bsd.yml:1 there is no module 'zzzzzz' (only if the include's condition holds)");
    }

    @Test
    void aFileThatIsAlsoNamedOutrightGivesErrors() {
        Project project = new Project(folder).write("a-1.yml", "- include_tasks: gone.yml\n");
        Project.Ran ran = project.tasks("- include_tasks: a-{{ n }}.yml\n- include_tasks: a-1.yml", "--syntax-check");
        assertThat(findings(ran.exited(4))).containsExactly("ERROR a-1.yml:1 there is no task file 'gone.yml'");
    }

    /** Each line without its folder, column and advice. */
    private static List<String> findings(Project.Ran ran) {
        return ran.err()
                .lines()
                .filter(line -> line.startsWith("["))
                .map(line -> line.replaceFirst("^\\[(\\w+)]: \\S*/([^/:]+(:\\d+)?)\\S* ([^;]*).*", "$1 $2 $4"))
                .toList();
    }
}
