package hpcplay.template;

import static hpcplay.template.Fixture.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.value.Value;
import hpcplay.value.Value.Secret;
import hpcplay.value.Value.Unknown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jinja2 and Mustache files. */
final class RenderTest {
    private static final Map<String, Object> VARIABLES = Map.of(
            "name",
            "a=<b>&",
            "label",
            "{{ 'kes' ~ 'trel' }}",
            "nodes",
            List.of(Map.of("id", 1, "gpus", 4), Map.of("id", 2)),
            "words",
            List.of("x", "y"),
            "conf",
            Map.of("on", true, "off", false, "zero", 0, "empty", ""),
            "broken",
            "{{ missing }}",
            "password",
            new Secret(Value.of("hunter2")),
            "later",
            Value.UNKNOWN);

    @TempDir
    Path folder;

    @Test
    void includesAndImports() throws IOException {
        write("macros.j2", "{% macro line(n) %}id={{ n.id }}{% endmacro %}{% set port = 22 %}");
        write("parts/node.j2", "{{ m.line(node) }}:{{ p }}\n");
        assertThat(render("a.j2", """
                {% import 'macros.j2' as m %}
                {% from 'macros.j2' import port as p %}
                {% for node in nodes %}
                {% include ['absent.j2', 'parts/node.j2'] %};
                {% endfor %}
                {% include 'absent.j2' ignore missing %}
                """)).isEqualTo(Value.of("id=1:22;\nid=2:22;\n"));
    }

    @Test
    void inheritance() throws IOException {
        write("base.j2", "<{% block head %}base{% endblock %}|{% block body %}{{ title }}{% endblock %}>\n");
        assertThat(
                        render(
                                "a.j2",
                                "{% extends 'base.j2' %}\n{% set title = 't' %}\nlost\n{% block head %}{{ super() }}+{% endblock %}\n"))
                .isEqualTo(Value.of("<base+|t>\n"));
    }

    @Test
    void headerAndOptions() throws IOException {
        assertThat(render(
                        "a.j2",
                        "#jinja2: variable_start_string: '[%', variable_end_string: '%]'\n{{ x }} [% label %]\n"))
                .isEqualTo(Value.of("{{ x }} kestrel\n"));
        RenderOptions options = new RenderOptions(true, true, "\r\n", "{{", "}}", "{%", "%}", "{#", "#}");
        Path file = write("b.j2", "  {% if true %}\n{{ extra }} {{ 'a\\tb' }}\n  {% endif %}\n");
        assertThat(Fixture.templar(Map.of()).render(file, options, Map.of("extra", Value.of(1))))
                .isEqualTo(Value.of("1 a\tb\r\n"));
        assertThatThrownBy(() -> render("c.j2", "#jinja2: trim: True\n"))
                .hasMessageContaining("unknown template option 'trim'");
    }

    @Test
    void edgesGiveWhatAnsibleWrites() throws IOException {
        assertThat(render("a.j2", "{% if false %}\nx\n{% endif %}\n")).isEqualTo(Value.of(""));
        assertThat(render("a.j2", "{{ words }}\n")).isEqualTo(Value.of("['x', 'y']"));
        assertThat(render("a.j2", "a\r\nb\r\n")).isEqualTo(Value.of("a\r\nb\r\n"));
        assertThat(render("a.j2", "# {{ ansible_managed }} {{ template_path | basename }}\n"))
                .isEqualTo(Value.of("# Ansible managed a.j2\n"));
    }

    @Test
    void aSkippedBranchIsALineOfThePreview() throws IOException {
        assertThat(render("a.j2", "a\n{% if later %}\nb\n{% endif %}\nc\n"))
                .isEqualTo(new Unknown("a\n(known after apply)\nc\n"));
    }

    @Test
    void errorsNameTheLineInTheFile() throws IOException {
        write("part.j2", "\n\n {{ 1 | nope }}");
        assertThatThrownBy(() -> render("a.j2", "#jinja2: trim_blocks: False\n\nx {{ labl }}"))
                .hasMessageContaining("a.j2:3:3: 'labl' is undefined; did you mean 'label'?");
        assertThatThrownBy(() -> render("a.j2", "\r\n{% if true %}\r\n{% endfor %}"))
                .hasMessageContaining("a.j2:3:4: syntax error");
        assertThatThrownBy(() -> render("a.j2", "{% include 'part.j2' %}"))
                .hasMessageContaining("part.j2:3:2: unknown filter");
        assertThatThrownBy(() -> render("a.j2", "{% include 'a.j2' %}")).hasMessageContaining("levels of nesting");
        assertThatThrownBy(() -> render("a.j2", "{% extends 'a.j2' %}")).hasMessageContaining("levels of nesting");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            {{name}} {{{name}}} {{label}}; a=<b>& a=<b>& kestrel
            {{#words}}[{{.}}]{{/words}}; [x][y]
            {{#nodes}}{{id}}{{#gpus}}:{{gpus}}{{/gpus}}{{^gpus}}-{{label}}{{/gpus}},{{/nodes}}; 1:4,2-kestrel,
            {{conf.on}} {{#conf.off}}a{{/conf.off}}{{#conf.empty}}b{{/conf.empty}}{{#conf.zero}}c{{/conf.zero}}; true c
            {{^conf.absent}}none{{/conf.absent}}; none
            """)
    void mustache(String source, String expected) throws IOException {
        assertThat(render("a.mustache", source)).isEqualTo(Value.of(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            {{labl}}; 'labl' is undefined
            {{#labl}}x{{/labl}}; 'labl' is undefined
            {{#nodes}}{{gpus}}{{/nodes}}; 'gpus' is undefined
            {{#nodes}}{{#broken}}x{{/broken}}{{/nodes}}; 'missing' is undefined
            {{label | upper}}; is undefined
            {{label.length}}; no attribute 'length'
            {{words}}; a list cannot be printed
            {{#words}}x{{/nodes}}; words
            """)
    void mustacheIsStrict(String source, String message) throws IOException {
        assertThatThrownBy(() -> render("a.mustache", "first\n" + source + "\n"))
                .isInstanceOf(TemplateException.class)
                .hasMessageContaining("a.mustache:2:1: ")
                .hasMessageContaining(message);
    }

    @Test
    void mustacheTakesTheWordFalseAndAnEmptyMappingForTrue() throws IOException {
        Path file = Files.writeString(folder.resolve("a.mustache"), "{{#word}}a{{/word}}{{#mapping}}b{{/mapping}}");
        assertThat(Fixture.templar(Map.of("word", "false", "mapping", Map.of()))
                        .render(file, RenderOptions.DEFAULT, Map.of()))
                .isEqualTo(Value.of("ab"));
    }

    @Test
    void mustachePartialsStayInTheTemplatesFolder() throws IOException {
        Path outside = Files.writeString(folder.resolve("outside.mustache"), "x");
        for (String name :
                List.of("../outside", outside.toString(), outside.toUri().toString())) {
            assertThatThrownBy(() -> render("a.mustache", "{{> " + name + "}}"))
                    .hasMessageContaining("not a file in the template's folder");
        }
    }

    @Test
    void mustachePartialsAreIndentedOnEveryLine() throws IOException {
        write("part.mustache", "a={{label}}\nb=2\n");
        assertThat(render("a.mustache", "top\n  {{> part}}\nend\n"))
                .isEqualTo(Value.of("top\n  a=kestrel\n  b=2\nend\n"));
    }

    @Test
    void mustacheKeepsTheMarks() throws IOException {
        assertThat(render("a.mustache", "p={{password}}")).isEqualTo(new Secret(Value.of("p=hunter2")));
        assertThat(render("a.mustache", "{{#password}}set{{/password}}")).isEqualTo(new Secret(Value.of("set")));
        assertThat(render("a.mustache", "u={{later.x}}")).isEqualTo(new Unknown("u=(known after apply)"));
        assertThat(render("a.mustache", "{{#later}}\nx\n{{/later}}\nend"))
                .isEqualTo(new Unknown("(known after apply)\nend"));
    }

    @Test
    void theTemplateLookupTakesVariablesOfItsOwn() throws IOException {
        write("a.j2", "{{ greeting }} {{ label }}\n");
        assertThat(Fixture.templar(VARIABLES, folder)
                        .evaluate("lookup('template', 'a.j2', template_vars={'greeting': 'hi'})", ORIGIN))
                .isEqualTo(Value.of("hi kestrel\n"));
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve("templates").resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private Value render(String name, String text) throws IOException {
        return Fixture.templar(VARIABLES, folder).render(write(name, text), RenderOptions.DEFAULT, Map.of());
    }
}
