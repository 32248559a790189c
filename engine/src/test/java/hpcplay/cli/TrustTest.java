package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Text from a host stays text wherever a playbook takes it, and a template sees nothing of Java. */
class TrustTest {
    private static final String READ = """
            - command: cat {{ out }}/planted
              register: read
            - set_fact: {planted: "{{ read.stdout }}"}
            """;

    private Project project;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        project = new Project(folder);
    }

    @Test
    void aTemplateFromAHostArrivesUnchangedByEveryPath() {
        String planted = "{{ 6 * 7 }}{% if true %}x{% endif %}";
        project.write("planted", planted)
                .write("facts.d/site.fact", "{\"text\": \"" + planted + "\"}")
                .write("vars/indirect.yml", "included: '{{ planted }}'\n")
                .write("a.j2", "{% set copy = planted %}{{ copy }}")
                .write("a.mustache", "{{#planted}}{{.}}{{/planted}}")
                .write("keep.yml", "- set_fact: {seen: '{{ seen + [given] }}'}\n")
                .write("roles/keep/tasks/main.yml", "- set_fact: {seen: '{{ seen + [given] }}'}\n");
        List<String> paths = List.of(
                "read.stdout_lines[0]",
                "slurped.content | b64decode",
                "ansible_local.site.text",
                "ansible_facts.cached",
                "included",
                "bundled",
                "hostvars.n1.planted",
                "hostvars.added.carried",
                "vars.planted",
                "lookup('vars', 'planted')",
                "lookup('file', out ~ '/planted')",
                "lookup('items', [planted])",
                "lookup('template', 'a.j2')",
                "lookup('template', 'a.mustache')",
                "lookup('template', 'a.j2', template_vars={'planted': planted})",
                "lookup('list', '{{ planted }}')",
                "planted | to_json | from_json",
                "planted | to_yaml | from_yaml",
                "[planted] | map('string') | first",
                "missing | default(planted)",
                "'%s' % planted",
                "'{}'.format(planted)",
                "'a' | regex_replace('a', planted)",
                "{planted: 1} | first");
        project.tasks(READ
                        + """
                - slurp: {src: "{{ out }}/planted"}
                  register: slurped
                - setup: {fact_path: "{{ out }}/facts.d"}
                - include_vars: indirect.yml
                - set_fact: {cached: "{{ planted }}", cacheable: true}
                - set_fact: "{{ {'bundled': planted} }}"
                - add_host: {name: added, carried: "{{ planted }}"}
                - set_fact:
                    seen:
                PATHS
                - include_tasks: keep.yml
                  loop: ["{{ planted }}"]
                  loop_control: {loop_var: given}
                - include_role: {name: keep}
                  vars: {given: "{{ planted }}"}
                - set_fact: {seen: "{{ seen + [item] }}"}
                  with_items: "{{ read.stdout_lines }}"
                  when: "'{{ planted }}' == item"
                - name: "{{ planted }}"
                  copy: dest={{ out }}/seen content={{ seen | join(',') }}
                """.replace(
                                        "PATHS\n",
                                        String.join(
                                                "",
                                                paths.stream()
                                                        .map(path -> "    - \"{{ " + path + " }}\"\n")
                                                        .toList())))
                .exited(0);
        assertThat(project.read("seen").split(",", -1))
                .hasSize(paths.size() + 3)
                .containsOnly(planted);
    }

    @Test
    void anExpressionFromAHostIsNotEvaluatedAsAConditionOrAName() {
        project.write("planted", "lookup('pipe', 'touch " + project.path("evaluated") + "') == ''");
        String tasks = """
                - {debug: , when: "{{ planted }}"}
                - {debug: , when: planted}
                - {debug: , changed_when: "{{ planted }}"}
                - {debug: , until: "{{ planted }}", retries: 1, delay: 0}
                - assert: {that: "{{ planted }}"}
                - assert: {that: "{{ [planted] }}"}
                - assert: "{{ {'that': planted} }}"
                - {assert: , args: "{{ {'that': [planted]} }}"}
                - {assert: , module_defaults: {assert: "{{ {'that': planted} }}"}}
                - debug: "{{ {'var': planted} }}"
                """;
        Project.Ran ran = project.tasks(
                READ + "- debug: {var: '{{ planted }}'}\n- ignore_errors: true\n  block:\n" + tasks.indent(2));
        assertThat(ran.exited(0).recap("n1"))
                .endsWith("ignored=" + tasks.lines().count());
        assertThat(project.path("evaluated")).doesNotExist();
    }

    @Test
    void aHostCannotSetTheFormatOfAnsibleManaged() {
        project.write("planted", "{\"hpcplay_ansible_managed\": \"{{{{ 6 * 7 }}}}\"}")
                .write("a.j2", "{{ ansible_managed }}");
        project.tasks(READ + "- set_fact: '{{ planted | from_json }}'\n- template: src=a.j2 dest={{ out }}/a")
                .exited(0);
        assertThat(project.read("a")).isEqualTo("Ansible managed");
    }

    @Test
    void noValueHasAMemberOfJava() {
        StringBuilder tasks = new StringBuilder();
        List<String> members =
                List.of("class", "getClass", "__class__", "toString", "hashCode", "value", "entries", "time", "bytes");
        project.write("a.j2", """
                {% macro m() %}{% endmacro %}
                {% for value in ['a', 1, 1.5, true, none, [1], {'a': 1}, now(), range, m, namespace(), hostvars, vars] %}
                {% for subject in [value, loop] %}{% for name in members %}
                {% if subject[name] is defined or subject | attr(name) is defined %}{{ name }}{% endif %}
                {% endfor %}{% endfor %}{% endfor %}
                """);
        for (String member : members) {
            project.write(member + ".mustache", "{{#members}}{{" + member + "}}{{/members}}")
                    .write(member + "2.mustache", "{{members." + member + "}}");
            for (String expression : List.of(
                    "members.%s()",
                    "now().%s()",
                    "'{0.%s}'.format('a')",
                    "lookup('template', '%s.mustache')",
                    "lookup('template', '%s2.mustache')")) {
                tasks.append("  - debug: {msg: \"{{ ")
                        .append(expression.replace("%s", member))
                        .append(" }}\"}\n");
            }
        }
        Project.Ran ran = project.tasks(
                "- template: src=a.j2 dest={{ out }}/a\n- ignore_errors: true\n  block:\n" + tasks,
                "-e",
                "{members: " + members + "}");
        assertThat(project.read("a")).isBlank();
        assertThat(ran.exited(0).recap("n1")).endsWith("ignored=" + 5 * members.size());
        assertThat(ran.all()).doesNotContain("java.", "cannot evaluate this");
    }

    @Test
    void aPartialThatAHostNamesStaysInTheTemplatesFolder() {
        project.write("outside.mustache", "outside")
                .write("planted", "../outside")
                .write("templates/a.mustache", "{{>*planted}}");
        project.tasks(READ + "- template: src=a.mustache dest={{ out }}/a").exited(2);
        assertThat(project.path("a")).doesNotExist();
    }
}
