package hpcplay.template;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.playbook.Layers;
import hpcplay.source.Yaml;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hosts share a costly result only where each would have computed the same. */
class SharedResultsTest {
    private static final String COSTLY = "{% for i in range(2000) %}{% endfor %}";

    private final Optional<SharedResults> shared = Optional.of(new SharedResults());

    private Value on(String variables, String template) {
        Variables host = new Layers(List.of(((Value.Dict) Yaml.parseData(variables, "host")).fields()));
        return new Templar(host, new SearchPath(List.of()), shared)
                .resolve(new Value.Template(COSTLY + template, Origin.of("test")));
    }

    @Test
    void whatIsNotReadMayDiffer() {
        String template = "{{ facts.family }} {{ names | join }} {{ absent | default('') }}";
        Value first = on("{name: a, facts: {family: x, cpus: 1}, names: [p, q]}", template);
        assertThat(first).isEqualTo(Value.of("x pq "));
        assertThat(on("{name: b, facts: {cpus: 2, family: x}, names: [p, q]}", template))
                .isSameAs(first);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            {{ a }}.                       ; {a: 1}                 ; {a: true}              ; True.
            {{ a.b.c }}.                   ; {a: {b: {c: 1}}}       ; {a: {b: {c: 2}}}       ; 2.
            {{ a | default(0) }}.          ; {}                     ; {a: 1}                 ; 1.
            {{ a.b | default(0) }}.        ; {a: {}}                ; {a: {b: 1}}            ; 1.
            {{ 'b' in a }}.                ; {a: {b: 1}}            ; {a: {c: 1}}            ; False.
            {{ a | length }}.              ; {a: {b: 1}}            ; {a: {b: 1, c: 1}}      ; 2.
            {{ a | join }}.                ; {a: {b: 1, c: 1}}      ; {a: {c: 1, b: 1}}      ; cb.
            {{ a is mapping }}.            ; {a: {b: 1}}            ; {a: text}              ; False.
            {{ a[0].b }}.                  ; {a: [{b: 1}]}          ; {a: [{b: 2}]}          ; 2.
            {{ lookup('vars', 'a') }}.     ; {a: 1}                 ; {a: 2}                 ; 2.
            {{ q('varnames', '.') | join }}; {a: 1}                 ; {a: 1, b: 1}           ; ab
            """)
    void whatIsReadDecides(String template, String one, String other, String expected) {
        Value first = on(one, template);
        assertThat(on(other, template)).isEqualTo(Value.of(expected)).isNotEqualTo(first);
        assertThat(on(one, template)).isEqualTo(first);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{ 1000000000000 | random }}",
                "{{ range(30) | shuffle }}",
                "{{ now().isoformat() }}",
                "{{ 'a' | password_hash('sha512') }}",
                "{{ lookup('pipe', 'date +%N') }}",
                "{{ lookup('password', '/dev/null') }}",
                "{{ lookup('file', '/proc/sys/kernel/random/uuid') }}"
            })
    void chanceIsNeverShared(String template) {
        assertThat(on("{}", template)).isNotEqualTo(on("{}", template));
    }

    @Test
    void aSecretStaysMarkedInASharedList() {
        Variables host = new Layers(List.of(Map.of("key", Values.secret(Value.of("marker")))));
        Value.Template list = new Value.Template("{{ range(2000) | map('string') | list + [key] }}", Origin.of("test"));
        for (int i = 0; i < 2; i++)
            assertThat(new Templar(host, new SearchPath(List.of()), shared).resolve(list))
                    .matches(Values::containsSecret);
    }

    @Test
    void eachTaskSeesHostvarsAsTheyAreThen(@TempDir Path folder) {
        Project project = new Project(folder)
                .write("all.j2", COSTLY + "{% for h in groups.nodes %}{{ hostvars[h].round }}{% endfor %} {{ item }}");
        project.play("""
                        - hosts: nodes
                          gather_facts: false
                          tasks:
                            - set_fact: {round: "{{ inventory_hostname }}"}
                            - {template: {src: all.j2, dest: "{{ out }}/{{ inventory_hostname }}{{ item }}"}, loop: [a, b]}
                            - set_fact: {round: x}
                            - {template: {src: all.j2, dest: "{{ out }}/{{ inventory_hostname }}{{ item }}"}, loop: [b]}
                        """).exited(0);
        assertThat(project.read("n3a")).isEqualTo("n1n2n3 a");
        assertThat(project.read("n3b")).isEqualTo("xxx b");
    }
}
