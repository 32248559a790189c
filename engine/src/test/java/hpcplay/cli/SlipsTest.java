package hpcplay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.source.VaultPassword;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A common slip is answered with its file, its line, the line's text and the fix, but never with a secret. */
class SlipsTest {
    private Project project;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        project = new Project(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            - debug:~    msg: {{ x }}            | 5 | 4 | must be quoted
            - debug:~    msg: {{ x }}/b          | 5 | 4 | must be quoted
            - debug:~    msg: a~   var: b        | 6 | 4 | check its indentation
            - debug:~    msg: a~     var: b      | 6 | 4 | check the indentation
            - debug:~\tmsg: a                    | 5 | 4 | use spaces
            - debug:~    msg: "a~- debug:        | 5 | 4 | this quote is never closed
            - debug:~    msg: "a" b              | 5 | 4 | in one pair of quotes
            - debug:~    msg: "C:\\dir"          | 5 | 4 | use single quotes
            - debug:~    msg: a~    msg: b       | 6 | 0 | also set on line 5; only this later value counts, so remove
            - debug:~    msg: "{{ grups }}"      | 5 | 2 | 'grups' is undefined; did you mean 'groups'?
            - debug:~  when: grups == 1          | 5 | 2 | 'grups' is undefined; did you mean 'groups'?
            - file:~    path: /x~    mode: 755   | 6 | 4 | octal in quotes, such as "0644"
            """)
    void inATask(String written, int line, int status, String fix) {
        String all = project.tasks(written.replace('~', '\n'), "--check")
                .exited(status)
                .all();
        String text = project.read("site.yml").lines().toList().get(line - 1).replace('\t', '→');
        assertThat(all).contains("site.yml:" + line + ":", fix, line + " | " + text + "\n");
    }

    @Test
    void anUndefinedVariableInATemplateFile() {
        project.write("a.j2", "one\nsize={{ grups }}\n");
        assertThat(project.tasks("- template: src=a.j2 dest={{ out }}/a")
                        .exited(2)
                        .out())
                .contains("a.j2:2:6: 'grups' is undefined", "    2 | size={{ grups }}\n             ^\n");
    }

    @Test
    void aSlurmRangeInAnInventory() {
        project.write("hosts", "[nodes]\nnode[01-34]\n");
        assertThat(project.tasks("- debug:").exited(4).err()).contains("hosts:2:1", "write [01:34]", "2 | node[01-34]");
    }

    @Test
    void aSlurmRangeThatGoesPastTheInventory() {
        assertThat(project.tasks("- debug:", "--limit", "n[1-34]").exited(0).err())
                .contains("--limit: no host or group matches n[4-34]");
    }

    @Test
    void anUnknownGroup() {
        assertThat(project.play("- hosts: ndoes\n").exited(0).err())
                .contains("site.yml:1:10", "did you mean 'nodes'?", "1 | - hosts: ndoes");
        project.write("hosts", "[nodes]\nn1\n[ndoes:vars]\n");
        assertThat(project.tasks("- debug:").exited(4).err())
                .contains("hosts:3:1", "did you mean 'nodes'?", "3 | [ndoes:vars]");
    }

    @Test
    void aDecimalModeIsTakenOnlyIfItsPermissionsMakeSense() {
        project.tasks("- copy: {content: a, dest: '{{ out }}/a', mode: 420}").exited(0);
        assertThat(project.program("stat", "-c", "%a", "a").out()).isEqualTo("644\n");
        assertThat(project.tasks("- file: {path: '{{ out }}/a', mode: '{{ m }}'}", "-e", "{m: 755}")
                        .exited(2)
                        .out())
                .contains("octal in quotes");
        assertThat(project.program("stat", "-c", "%a", "a").out()).isEqualTo("644\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "db_password: *hunter2",
                "db_password: !hunter2",
                "db_password: !a!hunter2",
                "db_password: hunter2: x",
                "db_password: \"hunter2",
                "db_password: 'a' hunter2",
                "db_password: a\ndb_password: hunter2",
                "db_password: \"{{ a hunter2 }}\"",
                "db_password: \"{% hunter2 %}\"",
                "db_password: |\n  a\n  b\n  c\n  d\n  e\n hunter2",
                "db_password:\n- a\n- b\n- c\n- d\n- hunter2: x: y",
                "url: https://u:hunter2@h: x"
            })
    void aLineThatMayHoldASecretIsNotShown(String variables) {
        project.write("group_vars/all.yml", variables + "\n");
        assertThat(project.tasks("- debug: {msg: '{{ db_password }}'}").all())
                .contains("all.yml:")
                .doesNotContain("hunter2");
    }

    @Test
    void noLineOfAnEncryptedOrPrivateFileOrOfATaskWithNoLogIsShown() throws IOException {
        String opener = "--vault-password-file=" + project.write("opener", "x").path("opener");
        project.write(
                "group_vars/all.yml",
                new VaultPassword("default", "x".getBytes(UTF_8)).encrypt("a: hunter2: b\n".getBytes(UTF_8)));
        assertThat(project.tasks("- debug:", opener).exited(4).all())
                .contains("all.yml:1:")
                .doesNotContain("hunter2", " | ");

        Path file = project.write("group_vars/all.yml", "a: hunter2: b\n").path("group_vars/all.yml");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        assertThat(project.tasks("- debug:").exited(4).all())
                .contains("all.yml:1:")
                .doesNotContain("hunter2");

        Files.delete(file);
        assertThat(project.tasks("- command: echo hunter2: b\n  no_log: true")
                        .exited(4)
                        .all())
                .contains("site.yml:4:")
                .doesNotContain("hunter2");
    }
}
