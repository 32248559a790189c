package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TemplateModuleTest extends FileModuleFixture {
    @Test
    void rendersWithTheTasksOptions() {
        write("t.j2", "  {% for n in range(2) %}\n[[ n ]] {{ kept }}\n  {% endfor %}\n");
        converges("template", """
                src: t.j2, dest: ROOT/f, mode: '0640', lstrip_blocks: true, newline_sequence: '\\r\\n',
                variable_start_string: '[[', variable_end_string: ']]'""");
        assertThat(read("f")).isEqualTo("0 {{ kept }}\r\n1 {{ kept }}\r\n");
        assertThat(tree(".")).contains("f f 640");
    }

    @Test
    void aDirectoryAsDestinationKeepsTheSourcesName() {
        write("t.j2", "{{ ansible_managed }}: {{ template_path }}\n");
        converges("template", "src: t.j2, dest: ROOT/out/");
        assertThat(read("out/t.j2")).isEqualTo("Ansible managed: t.j2\n");
    }

    @Test
    void aBrokenTemplateWritesNothing() {
        write("t.j2", "{{ not_defined }}");
        assertThatThrownBy(() -> run("template", "src: t.j2, dest: ROOT/f")).hasMessageContaining("not_defined");
        assertThat(tree(".")).containsExactly("t.j2 f 644");
    }

    @ParameterizedTest
    @CsvSource({
        "latin_1, f6",
        "cp1252, f6",
        "ISO8859-15, f6",
        "utf8, c3 b6",
        "utf-8-sig, ef bb bf c3 b6",
        "utf-16-be, 00 f6",
        "utf-32, ff fe 00 00 f6 00 00 00"
    })
    void writesInTheEncodingThatPythonNamesSo(String encoding, String bytes) {
        write("t.j2", "ö");
        converges("template", "src: t.j2, dest: ROOT/f, output_encoding: " + encoding);
        assertThat(shell("od -An -tx1 f").strip()).isEqualTo(bytes);
    }

    @Test
    void anEncodingThatWillNotDoIsExplained() {
        write("t.j2", "ö");
        assertThat(fails("template", "src: t.j2, dest: ROOT/f, output_encoding: ascii"))
                .hasMessageContaining("ascii cannot hold");
        assertThat(fails("template", "src: t.j2, dest: ROOT/f, output_encoding: 'no such'"))
                .hasMessageContaining("must be an encoding");
    }
}
