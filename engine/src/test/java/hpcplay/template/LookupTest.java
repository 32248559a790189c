package hpcplay.template;

import static hpcplay.template.Fixture.ORIGIN;
import static hpcplay.template.Fixture.templar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.value.Value;
import hpcplay.value.Values;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lookups that read files. */
final class LookupTest {
    @TempDir
    Path folder;

    @Test
    void filesAreInertAndMayBeBinary() throws IOException {
        write(folder, "files/note", "{{ 1 }}\n");
        Files.write(folder.resolve("key"), new byte[] {-1, 0, -128});
        assertThat(
                        evaluate(
                                "[lookup('file', 'note'), lookup('file', 'note', rstrip=false), lookup('file', 'key') | b64encode]"))
                .isEqualTo(Values.from(List.of("{{ 1 }}", "{{ 1 }}\n", "/wCA")));
        assertThatThrownBy(() -> evaluate("lookup('file', 'absent')"))
                .hasMessageContaining("cannot find 'absent'; tried");
    }

    @Test
    void fileglobGivesSortedPlainFiles() throws IOException {
        for (String name : List.of("b.pub", "a.pub", ".hidden.pub", "c.txt", "d.pub/inner"))
            write(folder, "files/keys/" + name, "");
        assertThat(evaluate("query('fileglob', 'keys/*.pub') | map('basename')"))
                .isEqualTo(Values.from(List.of("a.pub", "b.pub")));
    }

    @Test
    void firstFoundPassesOverUndefinedNames() throws IOException {
        Value wanted = Value.of(write(folder, "vars/Debian.yml", "").toString());
        write(folder, "files/Debian.yml", "");
        Templar templar = templar(Map.of("family", "Debian"), folder);
        Value names = Fixture.written(Values.from(List.of("{{ release }}.yml", "absent.yml", "{{ family }}.yml")));
        assertThat(templar.query("first_found", names, ORIGIN, "vars")).containsExactly(wanted);
        Value withPaths = Values.from(List.of(Map.of("files", names, "paths", List.of("nowhere", "vars"))));
        assertThat(templar.query("first_found", withPaths, ORIGIN, "files")).containsExactly(wanted);
        assertThat(templar.query("first_found", Values.from(Map.of("files", "absent", "skip", true)), ORIGIN, "files"))
                .isEmpty();
        assertThatThrownBy(() -> templar.query("first_found", Value.of("absent"), ORIGIN, "files"))
                .hasMessageContaining("none of these exists: absent");
    }

    @Test
    void ini() throws IOException {
        write(folder, "site.ini", "[DEFAULT]\nzone: a\n# note\n[slurm]\nCluster = kestrel\nnodes = n1\n  n2\n");
        write(folder, "app.properties", "user.name=ines\n");
        assertThat(
                        evaluate(
                                "query('ini', 'cluster', 'zone', 'nodes', 'absent', section='slurm', file='site.ini', default='d')"))
                .isEqualTo(Values.from(List.of("kestrel", "a", "n1\nn2", "d")));
        assertThat(evaluate("lookup('ini', 'user.* type=properties file=app.properties re=true')"))
                .isEqualTo(Value.of("ines"));
    }

    @Test
    void csvfile() throws IOException {
        write(folder, "files/nodes.csv", "\uFEFFn1,\"a,\"\"b\"\"\nc\",8\r\n\r\nn 2,,16\r\nn1,later,0");
        write(folder, "ansible.csv", "k\tv\n");
        assertThat(
                        evaluate(
                                "query('csvfile', 'n1', 'n 2 col=2', 'n3', 'n3 default=d', '16 keycol=2 col=0', file='nodes.csv', delimiter=',')"))
                .isEqualTo(Values.from(List.of("a,\"b\"\nc", "16", "d", "n 2")));
        assertThat(evaluate("lookup('csvfile', 'k')")).isEqualTo(Value.of("v"));
        assertThatThrownBy(() -> evaluate("lookup('csvfile', 'k col=2')")).hasMessageContaining("has no column 2");
    }

    @Test
    void filetreeGivesFoldersFirstAndEachPathOnce() throws IOException {
        Path own = write(folder, "files/site/etc/motd", "ours");
        Files.setPosixFilePermissions(own, PosixFilePermissions.fromString("rw-r-----"));
        for (String name : List.of("etc/motd", "a.conf")) write(folder, "common/" + name, "");
        Files.createSymbolicLink(folder.resolve("common/link"), Path.of("etc"));
        String tree = "query('community.general.filetree', 'site/', 'absent', 'common')";
        assertThat(evaluate(tree + " | map(attribute='path')"))
                .isEqualTo(Values.from(List.of("etc", "etc/motd", "link", "a.conf")));
        assertThat(evaluate(tree + " | json_query('[1:3].[state, src]')"))
                .isEqualTo(Values.from(List.of(List.of("file", own.toString()), List.of("link", "etc"))));
        assertThat(evaluate(tree + " | json_query('[1].[root, mode, size, owner]')"))
                .isEqualTo(Values.from(List.of(
                        folder + "/files/site/", "0640", 4, Files.getOwner(own).getName())));
    }

    @Test
    void theFileglobFilterHasWildcardsInAnyPart() throws IOException {
        for (String name : List.of("a/x.conf", "b/y.conf", "b/z.txt", ".c/w.conf")) write(folder, name, "");
        assertThat(evaluate("'" + folder + "/*/*.conf' | fileglob | map('basename')"))
                .isEqualTo(Values.from(List.of("x.conf", "y.conf")));
    }

    @Test
    void flattenedAndEnvironment() {
        assertThat(evaluate("query('flattened', [1, [2, [3]]], 4)")).isEqualTo(Values.from(List.of(1, 2, 3, 4)));
        assertThat(evaluate("lookup('env', 'PATH')")).isEqualTo(Value.of(System.getenv("PATH")));
    }

    @Test
    void foldersMayLieInAJar() throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("roles.jar"), Map.of("create", "true"))) {
            Path role = jar.getPath("/bundled/role");
            write(role, "files/a.txt", "inside");
            write(role, "templates/a.j2", "{% include 'b.j2' %}!");
            write(role, "templates/b.j2", "{{ lookup('file', lookup('fileglob', '*.txt')) }}");
            write(role, "templates/a.mustache", "{{> b}}!");
            write(role, "templates/b.mustache", "partial");
            assertThat(templar(Map.of(), role).evaluate("lookup('template', 'a.j2', 'a.mustache')", ORIGIN))
                    .isEqualTo(Value.of("inside!,partial!"));
        }
    }

    private Value evaluate(String expression) {
        return templar(Map.of(), folder).evaluate(expression, ORIGIN);
    }

    private static Path write(Path root, String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        return Files.writeString(root.resolve(name), text);
    }
}
