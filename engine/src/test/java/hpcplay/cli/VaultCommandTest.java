package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project.Ran;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VaultCommandTest {
    private static final String KEY = "--vault-password-file=./key";

    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void writeFiles() {
        project = new Project(folder).write("key", "first\r\n").write("key2", "second\n");
        project.write("a", "alpha\n").write("b", "beta\n");
    }

    @Test
    void encryptsViewsAndDecryptsPrivatelyAndThroughLinks() {
        project.program("ln", "-s", "b", "link");
        vault("encrypt", KEY, "./a", "./link").exited(0);
        assertThat(project.read("b")).startsWith("$ANSIBLE_VAULT;1.1;AES256\n");
        assertThat(vault("view", KEY, "./a", "./b").out()).isEqualTo("alpha\nbeta\n");
        vault("decrypt", KEY, "./a").exited(0);
        assertThat(project.read("a")).isEqualTo("alpha\n");
        assertThat(project.program("stat", "-c%a", "a", "b", "link").out()).isEqualTo("600\n600\n777\n");
    }

    @Test
    void oneBadFileLeavesAllAsTheyWere() {
        vault("encrypt", KEY, "./b").exited(0);
        String before = project.tree(".");
        assertThat(vault("encrypt", KEY, "./a", "./b").exited(1).err()).contains("already encrypted");
        assertThat(vault("decrypt", KEY, "./b", "./a").exited(1).err()).contains("not encrypted");
        assertThat(vault("decrypt", "--vault-id=./key2", "./b").exited(4).err()).contains("password is wrong");
        assertThat(vault("encrypt", KEY, "./a", "./none").exited(4).err()).contains("no such file");
        assertThat(vault("encrypt", KEY, "--vault-id=x@./key2", "./a").exited(1).err())
                .contains("--encrypt-vault-id");
        assertThat(project.tree(".")).isEqualTo(before);
    }

    @Test
    void rekeyKeepsTheModeAndEditKeepsTheId() {
        vault("encrypt", KEY, "./a").exited(0);
        project.program("chmod", "640", "a");
        vault("rekey", KEY, "--new-vault-id=prod@./key2", "./a").exited(0);
        vault("view", KEY, "./a").exited(4);
        String rekeyed = project.read("a");
        edit("true", "edit", "--vault-id=./key2", "./a").exited(0);
        edit("sed -i s/alpha/lost/ \"$1\"; false", "edit", "--vault-id=./key2", "./a")
                .exited(1);
        assertThat(project.read("a")).isEqualTo(rekeyed);
        edit("sed -i.bak s/alpha/gamma/", "edit", KEY, "--vault-id=./key2", "./a")
                .exited(0);
        assertThat(project.read("a")).startsWith("$ANSIBLE_VAULT;1.2;AES256;prod\n");
        assertThat(vault("view", "--vault-id=./key2", "./a").out()).isEqualTo("gamma\n");
        assertThat(project.program("stat", "-c%a", "a").out()).isEqualTo("640\n");
        assertThat(project.path("scratch")).isEmptyDirectory();
    }

    @Test
    void createRefusesAFileThatExists() {
        edit("echo new >", "create", KEY, "./c").exited(0);
        assertThat(edit("echo newer >", "create", KEY, "./c").exited(1).err()).contains("exists");
        assertThat(vault("view", KEY, "./c").out()).isEqualTo("new\n");
    }

    @Test
    void aNewPasswordIsAskedForTwice() {
        assertThat(run(Map.of(), "", List.of("one", "two"), "encrypt", "./a")
                        .exited(1)
                        .err())
                .contains("differ");
        run(Map.of(), "", List.of("first", "first"), "encrypt", "./a").exited(0);
        assertThat(vault("view", KEY, "./a").out()).isEqualTo("alpha\n");
        assertThat(vault("view", "./a").exited(1).err()).contains("needs a terminal");
    }

    @Test
    void programsGivePasswordsAndClientsAreToldTheId() {
        project.write("plain.sh", "#!/bin/sh\necho \"first$*\"\n")
                .write("ring-client.sh", "#!/bin/sh\n[ \"$*\" = '--vault-id prod' ] && echo first\n");
        vault("encrypt", KEY, "./a").exited(0);
        assertThat(vault("view", "--vault-id=./plain.sh", "./a").exited(1).err())
                .contains("chmod +x");
        project.program("chmod", "+x", "plain.sh", "ring-client.sh");
        vault("view", "--vault-id=prod@./plain.sh", "./a").exited(0);
        Ran both = vault("view", "--vault-id=dev@./ring-client.sh", "--vault-id=prod@./ring-client.sh", "./a");
        assertThat(both.exited(0).err()).contains("failed on '--vault-id dev' with exit status 1");
    }

    @Test
    void encryptedStringsWorkInAPlaybook() {
        String yaml = vault("encrypt_string", KEY, "-n", "one", "x", "-n", "two", "y")
                        .exited(0)
                        .out()
                + run(Map.of(), "z\n", List.of(), "encrypt_string", KEY, "--stdin-name=three")
                        .exited(0)
                        .out();
        assertThat(yaml).startsWith("one: !vault |\n          $ANSIBLE_VAULT;1.1;AES256\n");
        project.write("group_vars/all.yml", yaml)
                .tasks("- assert: {that: one ~ two ~ three | trim == 'xyz'}", "--vault-id=" + project.path("key"))
                .exited(0);
    }

    private Ran vault(String... words) {
        return run(Map.of(), "", List.of(), words);
    }

    private Ran edit(String editor, String... words) {
        project.program("mkdir", "-p", "scratch");
        return run(Map.of("EDITOR", editor, "XDG_RUNTIME_DIR", folder + "/scratch"), "", List.of(), words);
    }

    /** In the words, "./" is the project's folder. */
    private Ran run(Map<String, String> environment, String input, List<String> answers, String... words) {
        Stream<String> placed = Stream.of(words).map(word -> word.replace("./", folder + "/"));
        return Project.hpcplay(
                environment,
                input,
                answers,
                Stream.concat(Stream.of("vault"), placed).toArray(String[]::new));
    }
}
