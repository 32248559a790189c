package hpcplay.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Input that would grow without end is refused by its own limit, and not by the end of a heap of 256 MB. */
class LimitsIT {
    private static final String PLAY = "- hosts: n1\n  gather_facts: false\n  tasks:\n";

    /** Each line is a template and a part of the answer. */
    private static final String RUNAWAYS = """
            {{ 'a'.ljust(10 ** 7, 'b' * 1000) }} => over 32 MiB
            {{ (['a' * 10 ** 6] * 10 ** 6) | string }} => over 32 MiB
            {{ ['a' * 10 ** 6] * 10 ** 6 }} => over 256 MiB
            {{ range(9999) | to_json(indent=10 ** 7) }} => over 32 MiB
            {{ ('a' * 10 ** 5) | regex_replace('a', 'b' * 10 ** 5) }} => over 32 MiB
            {% set n = namespace(s='a') %}{% for a in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %} => over 32 MiB
            {{ range(9999) | map('center', 10 ** 6) }} => collects over 96 MiB
            {% set l = [] %}{% for a in many %}{% do l.append('a' * 10 ** 6) %}{% endfor %} => collects over 96 MiB
            {{ range(30) | permutations }} => 1000000 items
            {{ ([[1] * 9999] * 9999) | sum(start=[]) }} => 1000000 items
            {{ ('a,' * 10 ** 7).split(',') }} => 1000000 items
            {{ ('a' * 60) is match('(.*a){25}b') }} => backtracks too much
            {{ 'a' is match('a' ~ '(|)' * 60 ~ 'c') }} => backtracks too much
            {{ [1] | product(repeat=10 ** 6) }} => steps
            {{ range(1000) | product(range(1000)) | product([1]) }} => steps
            {{ [[{'a': 1}] * 9999] * 9999 }} => steps
            {{ ('a' * 10 ** 7) | list }} => steps
            {% set l = [] %}{% for a in many %}{% do l.append(range(10 ** 6)) %}{% endfor %} => steps
            {% set n = namespace(s=[1]) %}{% for a in range(99) %}{% set n.s = [n.s, n.s] %}{% endfor %}{{ n.s == n.s }} => steps
            {% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}{% endmacro %}{{ m(50) }} => steps
            {{ doubled40 }} => steps
            {{ lookup('template', '0.j2') }} => steps
            {{ lookup('template', 'a.mustache') }} => steps
            {{ one }} => refers to itself
            {{ roundabout }} => levels of nesting
            """;

    private Project project;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        project = new Project(folder).write("site.yml", PLAY + "  - debug:\n");
    }

    @Test
    void templates() {
        project.write(
                "group_vars/all.yml",
                """
                many: "{{ range(9999) }}"
                one: "{{ other }}"
                other: "{{ one }}"
                roundabout: "{{ hostvars.n2.roundabout }}"
                doubled0: 1
                """
                        + lines(
                                40,
                                i -> "doubled%d: '{{ hostvars.n1.doubled%d + hostvars.n2.doubled%d }}'"
                                        .formatted(i + 1, i, i)));
        for (int i = 0; i < 40; i++) project.write(i + ".j2", ("{% include '" + (i + 1) + ".j2' %}").repeat(2));
        project.write("40.j2", "").write("a.mustache", "{{#many}}{{#many}}{{#many}}x{{/many}}{{/many}}{{/many}}");
        List<String[]> cases =
                RUNAWAYS.lines().map(line -> line.split(" => ", 2)).toList();
        project.write(
                "site.yml",
                PLAY
                        + lines(
                                cases.size(),
                                i -> "  - {set_fact: {x: \"" + cases.get(i)[0] + "\"}, ignore_errors: true}"));

        List<String> answers = run().exited(0)
                .out()
                .lines()
                .filter(line -> line.matches(" +\\S+:\\d+:\\d+: .*"))
                .toList();
        assertThat(answers).hasSameSizeAs(cases);
        for (int i = 0; i < cases.size(); i++)
            assertThat(answers.get(i)).as(cases.get(i)[0]).contains(cases.get(i)[1]);
    }

    @Test
    void aModulesRegularExpression() {
        project.write("file", "a".repeat(60))
                .write("site.yml", PLAY + "  - replace: {path: file, regexp: '(.*a){25}b'}\n");
        assertThat(run().exited(2).out()).contains("site.yml:4:", "backtracks too much");
    }

    @Test
    void variableFiles() {
        String laughs = "a0: &a0 [x, x]\n" + lines(40, i -> "a%d: &a%d [*a%d, *a%d]".formatted(i + 1, i + 1, i, i));
        assertRefused("group_vars/all.yml", laughs, "once aliases are expanded");
        assertRefused(
                "group_vars/all.yml",
                "a: &a " + "x".repeat(100_000) + "\nb: [" + "*a, ".repeat(9999) + "]",
                "once aliases are expanded");
        assertRefused("group_vars/all.yml", "#".repeat(17 << 20), "over 16 MiB");
    }

    @Test
    void inventories() {
        assertRefused("hosts", "n[1:999]-[1:999]\n", "more than 100000 hosts");
        assertRefused("hosts", lines(999, i -> "r" + i + "n[1:99999]"), "more than 200000 hosts");
        assertRefused(
                "hosts",
                "n[1:99999] " + lines(999, i -> "v" + i + "=1").replace('\n', ' '),
                "put shared variables on a group");
        assertRefused("hosts", lines(9999, i -> "[g" + i + ":children]\ng" + (i + 1)), "more than 100 deep");
    }

    @Test
    void importsThatMultiply() {
        for (int i = 0; i < 40; i++) project.write(i + ".yml", ("- import_tasks: " + (i + 1) + ".yml\n").repeat(2));
        project.write("40.yml", "- debug:\n");
        assertRefused(
                "site.yml", PLAY + "  - import_tasks: 0.yml\n", "roles and imports once its imports are expanded");
        project.write("40.yml", "- debug:\n".repeat(999));
        assertRefused("site.yml", PLAY + "  - import_tasks: 0.yml\n", "tasks once its imports are expanded");
    }

    @Test
    void aLargeClusterStaysWithinThem() {
        project.write("hosts", "[nodes]\nn[1:5000]\n[gpu]\nn[2500:5000]\n[all:vars]\nansible_connection=local\n")
                .write("a.j2", """
                        {% set all = namespace(names=[], text='') %}
                        {% for host in groups.nodes %}
                        {% set all.names = all.names + [host] %}
                        {% set all.text = all.text ~ hostvars[host].inventory_hostname_short ~ ' ' %}
                        NodeName={{ host }}{% if host in groups.gpu %} Gres=gpu:4{% endif +%}
                        {% endfor %}
                        """)
                .write("site.yml", PLAY + "  - template: src=a.j2 dest=./nodes.conf\n");
        run().exited(0);
        assertThat(project.read("nodes.conf")).hasLineCount(5000).endsWith("NodeName=n5000 Gres=gpu:4\n");
    }

    private void assertRefused(String file, String text, String answer) {
        project.write(file, text);
        assertThat(run().exited(4).err())
                .matches("(?s)\\[ERROR]: [\\w/.]+(:\\d+:\\d+)?: .*")
                .contains(answer);
    }

    private Project.Ran run() {
        String jar = Path.of("target/hpcplay.jar").toAbsolutePath().toString();
        return project.program(
                "java",
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Xss8m",
                "-jar",
                jar,
                "site.yml",
                "-i",
                "hosts");
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(joining("\n", "", "\n"));
    }
}
