package hpcplay.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mistakes are reported with their place and the way out, before any host is touched. */
class MistakesTest {
    private static final String FIRST = "- file: {path: '{{ out }}/touched', state: touch}\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            - kubernetes.core.helm: {name: a}           | 5:5  | there is no module 'kubernetes.core.helm'; hpcplay runs no Python modules
            - cpoy: {dest: a, content: b}               | 5:5  | there is no module 'cpoy'; did you mean 'copy'?
            - ansible.builtin.tempalte: src=a dest=b    | 5:5  | did you mean 'template'?
            - {debug: , wehn: true}                     | 5:15 | 'wehn' is not a keyword of a task; did you mean 'when'?
            - copy: {dest: a, contnet: b}               | 5:21 | copy has no parameter 'contnet'; did you mean 'content'?
            - file: path=a stat=touch                   | 5:11 | did you mean 'state'?
            - file: {path: a, state: directry}          | 5:21 | did you mean 'directory'?
            - file: {state: touch}                      | 5:5  | file needs 'path'
            - {file: {path: a}, mode: '0644'}           | 5:23 | 'mode' is a parameter; indent it under 'file'
            - {debug: , fail: }                         | 5:15 | a task has one module
            - {name: Nothing}                           | 5:5  | this task names no module
            - {debug: , with_itmes: [a]}                | 5:15 | did you mean 'with_items'?
            - {debug: , loop: [], loop_control: {lable: a}} | 5:40 | did you mean 'label'?
            - {block: [], resuce: []}                   | 5:17 | did you mean 'rescue'?
            - {debug: , become: maybe}                  | 5:23 | 'become' must be true or false
            - {debug: , become_method: su}              | 5:30 | hpcplay supports only sudo
            - {debug: , debugger: never}                | 5:15 | hpcplay does not support 'debugger'
            - {debug: , async: soon}                    | 5:22 | 'async' must be a whole number
            - {include_tasks: a.yml, become: true}      | 5:28 | 'become' is not a keyword of an include; put it under 'apply'
            - {import_tasks: a.yml, loop: [1]}          | 5:33 | an import cannot loop
            - import_tasks: absent.yml                  | 5:5  | there is no task file 'absent.yml'
            - import_role: {name: mnuge}                | 5:5  | there is no role 'mnuge'
            - meta: flush_handler                       | 5:11 | did you mean 'flush_handlers'?
            - meta: restart                             | 5:11 | this must be one of clear_facts
            - debug: {msg: a, when: b}                  | 5:21 | indent it as far as 'debug'
            - meta: end_role                            | 5:11 | belongs among a role's tasks
            - {debug: , module_defaults: {fiel: {}}}    | 5:33 | did you mean 'file'?
            - {debug: , module_defaults: {debug: {m: 1}}} | 5:41 | debug has no parameter 'm'
            - {debug: , module_defaults: {group/aws: }} | 5:33 | no module in 'group/aws'
            - include: a.yml                            | 5:5  | write include_tasks or import_tasks
            - {debug: , sudo_user: a}                   | 5:15 | write 'become_user'
            - {block: [], loop: [1]}                    | 5:17 | loop over include_tasks
            - debug: {msg: {{ x }}}                     | 5:18 | must be quoted
            """)
    void inATask(String task, String place, String message) {
        Project project = new Project(folder);
        Project.Ran ran = project.tasks(FIRST + task).exited(4);
        assertThat(ran.err()).contains("site.yml:" + place + ": ", message).doesNotContain("Exception");
        assertThat(project.path("touched")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            - {hosts: all, taks: []}                | 1:16 | did you mean 'tasks'?
            - {name: A, debug: }                    | 1:13 | a task goes under 'tasks:'
            - {tasks: []}                           | 1:3  | a play needs 'hosts'
            - {hosts: all, strategy: debug}         | 1:26 | supports only linear
            - {hosts: all, vars_files: [gone.yml]}  | 1:29 | there is no file gone.yml
            - {hosts: all, vars: [a]}               | 1:22 | 'vars' must be a mapping
            - import_playbook: site.yml             | 1:20 | lead back to itself
            hosts: all                              | 1:1  | a playbook must be a list
            """)
    void inAPlay(String playbook, String place, String message) {
        assertThat(new Project(folder).play(playbook).exited(4).err()).contains("site.yml:" + place + ": ", message);
    }

    @Test
    void allAreReportedAtOnceWhereverTheyAre() {
        Project project = new Project(folder).write("roles/web/handlers/main.yml", "- name: h\n  servcie: {name: a}\n");
        Project.Ran ran = project.tasks("- cpoy:\n- import_role: {name: web}\n- debug: {mgs: a}\n")
                .exited(4);
        assertThat(ran.err().lines().filter(line -> line.startsWith("[ERROR]"))).hasSize(3);
        assertThat(ran.err()).contains("roles/web/handlers/main.yml:2:3");
    }

    @Test
    void aBrokenVariableFileOfALaterHostStopsTheRunBeforeItStarts() {
        Project project = new Project(folder).write("host_vars/n3.yml", "a:\n\tb: 1\n");
        assertThat(project.tasks(FIRST).exited(4).err()).contains("n3.yml:2:1", "tab");
        assertThat(project.path("touched")).doesNotExist();
    }

    @Test
    void anIncludeIsCheckedWhenItLoadsAndOnlyThen() {
        Project project = new Project(folder).write("bad.yml", "- cpoy:\n");
        project.tasks("- {include_tasks: bad.yml, when: false}").exited(0);
        assertThat(project.tasks("- include_tasks: bad.yml").exited(4).err()).contains("bad.yml:1:3");
        assertThat(project.tasks("- include_tasks: gone.yml").exited(2).out()).contains("there is no task file");
    }

    @Test
    void filesAndRolesThatLeadBackToThemselvesAreRefused() {
        Project project = new Project(folder)
                .write("twice.yml", "- import_tasks: twice.yml\n- import_tasks: twice.yml\n")
                .write("again.yml", "- include_tasks: again.yml\n")
                .write("roles/a/meta/main.yml", "dependencies: [b]\n")
                .write("roles/b/meta/main.yml", "dependencies: [a]\n");
        for (String task :
                List.of("- import_tasks: twice.yml", "- include_tasks: again.yml", "- import_role: name=a")) {
            assertThat(project.tasks(task).exited(4).err()).contains("lead back to itself");
        }
    }

    @Test
    void anUnknownFilterIsAWarningUntilItIsEvaluated() {
        Project project = new Project(folder);
        assertThat(project.tasks("- {debug: {msg: '{{ 1 | uper }}'}, when: false}")
                        .exited(0)
                        .err())
                .contains("[WARNING]", "site.yml:4:", "did you mean 'upper'?");
        project.tasks("- debug: {msg: '{{ 1 | uper }}'}").exited(2);
    }
}
