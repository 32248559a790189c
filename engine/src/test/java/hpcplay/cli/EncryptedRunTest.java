package hpcplay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project.Ran;
import hpcplay.source.SourceFiles;
import hpcplay.source.VaultPassword;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every secret here has "plum" in it, which must reach the files in "made" and nothing else. */
class EncryptedRunTest {
    private static final VaultPassword PASSWORD = new VaultPassword("default", "key".getBytes(UTF_8));

    @TempDir
    Path folder;

    private Project project;
    private String key;

    @BeforeEach
    void writePassword() {
        project = new Project(folder).write("key", "key\n").write("made/.keep", "");
        key = "--vault-password-file=" + project.path("key");
    }

    @Test
    void encryptedVariablesAreSecretAndUsable() {
        encrypt(
                "group_vars/all.yml",
                "people: {plum-ann: 1, plum-bob: 2}\nmode: '0640'\nwanted: true\nnothing:\ncount: 2\njoined: '{{ own }}!'");
        encrypt("host_vars/n1/vault.yml", "own: plum-host\nansible_connection: local");
        encrypt("vars/more.yml", "more: [plum-more]");
        encrypt("extra.yml", "extra: plum-extra");
        Ran ran = project.tasks(
                """
                - include_vars: more.yml
                - copy: {content: "{{ joined }} {{ more[0] }} {{ extra }} {{ count + 1 }}", dest: "{{ out }}/made/a", mode: "{{ mode }}"}
                  when: wanted and nothing is none and count > 1
                - lineinfile: {path: "{{ out }}/made/b", line: "{{ item.key }}={{ item.value }}", create: true}
                  loop: "{{ people | dict2items }}"
                - command: echo {{ hostvars.n1.own }}
                - debug: {var: people}
                - debug: {var: hostvars.n1}
                """, key, "-e@" + project.path("extra.yml"), "-vD", "--save-scripts=" + project.path("scripts"));
        assertKept(ran);
        assertThat(project.read("made/a")).isEqualTo("plum-host! plum-more plum-extra 3");
        assertThat(project.read("made/b")).isEqualTo("plum-ann=1\nplum-bob=2\n");
        project.program("rm", "made/a");
        assertKept(project.records("rerun", "last"));
        assertThat(project.path("made/a")).exists();
    }

    @Test
    void encryptedSourcesAreDecrypted() {
        encrypt("files/tree/one", "plum-file\n");
        encrypt("files/site.ini", "[s]\nk=plum-ini\n");
        encrypt("templates/whole.j2", "plum-{{ 1 + 1 }}\n");
        project.write("templates/outer.j2", "<{% include 'whole.j2' %}>");
        Ran ran = project.tasks("""
                - copy: {src: tree/one, dest: "{{ out }}/made/copy"}
                - copy: {src: tree/one, dest: "{{ out }}/made/raw", decrypt: false}
                - copy: {src: tree, dest: "{{ out }}/made/"}
                - assemble: {src: tree, dest: "{{ out }}/made/joined", remote_src: false}
                - template: {src: whole.j2, dest: "{{ out }}/made/whole"}
                - template: {src: outer.j2, dest: "{{ out }}/made/outer"}
                - copy: {content: "{{ item }}", dest: "{{ out }}/made/{{ index }}"}
                  loop: ["{{ lookup('file', 'tree/one') }}", "{{ lookup('template', 'whole.j2') }}", "{{ lookup('ini', 'k', section='s', file='site.ini') }}", "{{ lookup('unvault', 'tree/one') }}"]
                  loop_control: {index_var: index}
                """, key, "-vD", "--save-scripts=" + project.path("scripts"));
        assertKept(ran);
        assertThat(project.program("sh", "-c", "cd made; cat copy tree/one joined whole outer 0 1 2 3")
                        .out())
                .isEqualTo("plum-file\nplum-file\nplum-file\nplum-2\n<plum-2>plum-fileplum-2\nplum-iniplum-file\n");
        assertThat(project.read("made/raw")).isEqualTo(project.read("files/tree/one"));
    }

    @Test
    void playbooksAndInventoriesCanBeEncrypted() {
        encrypt("hosts", "[nodes]\nn1 own=plum-ini\n[all:vars]\nansible_connection=local\n");
        project.write(
                "roles/r/tasks/main.yml",
                "- copy: {content: '{{ given }} {{ own }} {{ play }}', dest: '{{ out }}/made/role'}");
        String playbook = """
                - hosts: n1
                  gather_facts: false
                  vars: {play: plum-play}
                  roles: [{role: r, given: plum-role}]
                  tasks:
                  - lineinfile: {path: "{{ out }}/made/lines", line: "{{ item }}", create: true}
                    with_items: [plum-item]
                  - shell: echo plum-literal $E >> {{ out }}/made/lines
                    environment: {E: plum-env}
                    register: echoed
                  - assert: {that: echoed.rc == 0}
                """;
        assertKept(project.play(
                PASSWORD.encrypt(playbook.getBytes(UTF_8)), key, "-vD", "--save-scripts=" + project.path("scripts")));
        assertThat(project.read("made/role")).isEqualTo("plum-role plum-ini plum-play");
        assertThat(project.read("made/lines")).isEqualTo("plum-item\nplum-literal plum-env\n");
    }

    @Test
    void aValueNeedsItsPasswordOnlyWhenUsed() {
        project.write("group_vars/all.yml", SourceFiles.read(Path.of("src/test/resources/vault/inline-1.2.yml")))
                .write("prod", "prod-pässword\n");
        project.tasks("- assert: {that: true}").exited(0);
        String task = "- copy: {content: '{{ inline | default(1) }}', dest: '{{ out }}/made/a'}";
        assertThat(project.tasks(task, key).exited(2).all())
                .contains("all.yml:1:9", "vault id 'prod'", "(tried: default)");
        project.tasks(task, key, "--vault-id=prod@" + project.path("prod")).exited(0);
        assertThat(project.read("made/a")).isEqualTo("a{{ 1 + 1 }}b");
    }

    @Test
    void aValueCanBeAnArgumentOrInJson() {
        String value = PASSWORD.encrypt("plum".getBytes(UTF_8));
        project.write("group_vars/all.json", "{\"a\": {\"__ansible_vault\": \"" + value.replace("\n", "\\n") + "\"}}");
        assertKept(project.tasks(
                "- copy:\n    dest: '{{ out }}/made/{{ a | length }}'\n    content: !vault |\n" + value.indent(6),
                key,
                "-D"));
        assertThat(project.read("made/4")).isEqualTo("plum");
    }

    @Test
    void aFileWithoutItsPasswordStopsTheRunBeforeItStarts() {
        encrypt("group_vars/all.yml", "a: plum");
        Ran ran = project.tasks("- debug:").exited(4);
        assertThat(ran.err()).contains("group_vars/all.yml: this is encrypted", "--ask-vault-pass");
        assertThat(ran.out()).doesNotContain("TASK");
    }

    private void encrypt(String name, String text) {
        project.write(name, PASSWORD.encrypt(text.getBytes(UTF_8)));
    }

    private void assertKept(Ran ran) {
        assertThat(ran.exited(0).all()).doesNotContain("plum");
        assertThat(project.program("grep", "-r", "--exclude-dir=made", "-e", "plum", "-e", "cGx1b", ".")
                        .out())
                .isEmpty();
    }
}
