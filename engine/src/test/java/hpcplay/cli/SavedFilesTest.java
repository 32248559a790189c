package hpcplay.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.source.VaultPassword;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of file, as other systems and editors save it. */
class SavedFilesTest {
    private static final String PASSWORD = "pässword";
    private static final Map<String, String> FILES = Map.of(
            "hosts", "# Köln\n[nodes]\nn1 a=\"Zoë x\"\n\n[all:vars]\nansible_connection=local\nb=Zürich\n",
            "more.yml", "all:\n  children:\n    nodes:\n      vars:\n        c: 東京\n",
            "vars.yml", "---\nd: \"é 😀\"\ne:\n  - 1\n  - x y\n",
            "sealed.yml", new VaultPassword("default", PASSWORD.getBytes(UTF_8)).encrypt("f: ß\r\n".getBytes(UTF_8)),
            "opener", PASSWORD + "\n",
            "ansible.cfg", "[defaults]\n# é\nforks = 7\n",
            "site.yml", """
                    - hosts: nodes
                      gather_facts: false
                      tasks:
                        - name: Grüße
                          assert:
                            that:
                              - "[a, b, c, d, e, f] == ['Zoë x', 'Zürich', '東京', 'é 😀', [1, 'x y'], 'ß']"
                              - ansible_forks == 7
                    """);

    @TempDir
    Path folder;

    @Test
    void lineEndsMarksAndTrailingBlanksChangeNothing() throws IOException {
        assertReadsAsClean(text -> text.replace("\n", "\r\n"), FILES.keySet());
        assertReadsAsClean(text -> text.replace("\n", "  \n"), FILES.keySet());
        assertReadsAsClean(text -> text.replace("\n", "\t\n"), FILES.keySet());
        assertReadsAsClean(String::stripTrailing, FILES.keySet());
        assertReadsAsClean(
                text -> "\uFEFF" + text,
                Set.of("hosts", "more.yml", "vars.yml", "sealed.yml", "ansible.cfg", "site.yml"));
    }

    @Test
    void tabsMaySeparateWords() throws IOException {
        assertReadsAsClean(
                text -> text.replace("n1 ", "\tn1\t").replace(" = ", "\t=\t").replace(": ", ":\t"), FILES.keySet());
    }

    @Test
    void utf16IsNamedWithOrWithoutItsMark() throws IOException {
        for (String name : FILES.keySet()) {
            String text = FILES.getOrDefault(name, "");
            for (byte[] bytes :
                    new byte[][] {("\uFEFF" + text).getBytes(UTF_16LE), text.getBytes(UTF_16LE), text.getBytes(UTF_16BE)
                    }) {
                assertThat(run(Map.of(name, bytes))
                                .exited(name.equals("opener") ? 1 : 4)
                                .err())
                        .contains(name + ": the file is UTF-16 text; save it as UTF-8");
            }
        }
    }

    @Test
    void anotherEncodingIsNamedWithItsLine() throws IOException {
        assertThat(run(Map.of("site.yml", FILES.getOrDefault("site.yml", "").getBytes(ISO_8859_1)))
                        .exited(4)
                        .err())
                .contains("site.yml:4:1: this line is not UTF-8 text");
    }

    @Test
    void invisibleCharactersAreNamed() throws IOException {
        assertThat(run(Map.of("hosts", "n0\n\uFEFFn1\n".getBytes(UTF_8)))
                        .exited(4)
                        .err())
                .contains("hosts:2:1", "U+FEFF");
        assertThat(run(Map.of("vars.yml", "e:\n\u00a0\u00a0x: 1\n".getBytes(UTF_8)))
                        .exited(4)
                        .err())
                .contains("vars.yml:2:1", "no-break space");
    }

    private void assertReadsAsClean(UnaryOperator<String> saving, Set<String> names) throws IOException {
        Project.Ran ran = run(names.stream()
                .collect(Collectors.toMap(
                        name -> name,
                        name -> saving.apply(FILES.getOrDefault(name, "")).getBytes(UTF_8))));
        assertThat(ran.exited(0).out()).contains("TASK [Grüße]", "All assertions passed");
        assertThat(ran.err()).isEmpty();
    }

    private Project.Ran run(Map<String, byte[]> changed) throws IOException {
        for (Map.Entry<String, String> file : FILES.entrySet()) {
            Files.write(
                    folder.resolve(file.getKey()),
                    changed.getOrDefault(file.getKey(), file.getValue().getBytes(UTF_8)));
        }
        return Project.hpcplay(
                Map.of("ANSIBLE_CONFIG", folder + "/ansible.cfg"),
                folder + "/site.yml",
                "-i" + folder + "/hosts",
                "-i" + folder + "/more.yml",
                "-e@" + folder + "/vars.yml",
                "-e@" + folder + "/sealed.yml",
                "--vault-password-file=" + folder + "/opener");
    }
}
