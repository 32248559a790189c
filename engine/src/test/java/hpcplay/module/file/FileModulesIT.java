package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What needs root or a second account. */
@Tag("lab")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class FileModulesIT {
    private static final String HOST = "node01";

    private final Cluster lab = Cluster.up("files", Cluster.DEBIAN_13, HOST);
    private Path folder = Path.of("");

    @BeforeEach
    void enter(@TempDir Path temporary) {
        folder = temporary;
    }

    @AfterAll
    void down() {
        lab.close();
    }

    @Test
    void ownersAreSetAndKept() throws IOException {
        asRoot("echo old >/srv/kept; chown daemon:mail /srv/kept; chmod 640 /srv/kept");
        asRoot("touch /srv/setuid; chown daemon /srv/setuid; chmod 4755 /srv/setuid");
        String tasks = """
                - group: {name: staffers}
                - user: {name: carol, group: staffers}
                - file: {path: ~carol/a/b, state: directory, owner: carol, group: staffers, mode: "2750"}
                - copy: {content: x, dest: ~carol/a/b/inherits}
                - copy: {content: x, dest: ~carol/a/tool, owner: carol, group: 4321, mode: "4750"}
                - file: {src: tool, dest: ~carol/a/link, state: link, owner: daemon, follow: false}
                - lineinfile: {path: /srv/kept, line: new}
                - file: {path: /srv/setuid, owner: root}
                """;
        assertThat(play(tasks, "--check").succeeded().recap(HOST).changed()).isEqualTo(8);
        assertThat(asRoot("ls /home; cat /srv/kept")).doesNotContain("carol").doesNotContain("new");
        assertThat(play(tasks).succeeded().recap(HOST).changed()).isEqualTo(8);
        assertThat(play(tasks).succeeded().recap(HOST).changed()).isZero();
        assertThat(asRoot("cd ~carol/a; stat -c '%n %U %G %a' . b/inherits tool link /srv/kept /srv/setuid")
                        .lines())
                .containsExactly(
                        ". carol staffers 2750",
                        "b/inherits root staffers 644",
                        "tool carol UNKNOWN 4750",
                        "link daemon staffers 777",
                        "/srv/kept daemon mail 640",
                        "/srv/setuid root root 755");
    }

    @Test
    void aFullDiskLeavesTheOldFileAndNoOther() throws IOException {
        asRoot("mkdir /srv/small; mount -t tmpfs -o size=64k tmpfs /srv/small; echo old >/srv/small/f");
        asRoot("touch /srv/bound-small; mount --bind /srv/small/f /srv/bound-small");
        Files.write(folder.resolve("large"), new byte[1 << 20]);
        for (String dest : List.of("/srv/small/f", "/srv/bound-small")) {
            assertThat(play("- copy: {src: large, dest: " + dest + "}")
                            .exited(2)
                            .output())
                    .contains("No space left on device", "cannot write " + dest);
            assertThat(asRoot("ls -A /srv/small; cat /srv/small/f; find /srv -name '.hpcplay*'"))
                    .isEqualTo("f\nold\n");
        }
    }

    @Test
    void aBindMountedFileIsWrittenInPlace() throws IOException {
        asRoot("mkdir /srv/bind; cd /srv/bind; echo old >real; touch seen; mount --bind real seen");
        play("- lineinfile: {path: /srv/bind/seen, line: new, mode: '0640'}").succeeded();
        assertThat(asRoot("cd /srv/bind; ls -A; cat real; stat -c %a real")).isEqualTo("real\nseen\nold\nnew\n640\n");
    }

    @Test
    void whatAnAccountMayNotSeeIsNotTakenForAbsent() throws IOException {
        asRoot("mkdir -m 700 /srv/closed; touch /srv/closed/f");
        String output = play("""
                - {file: {path: /srv/closed/f, state: absent}, become_user: daemon, ignore_errors: true}
                - {slurp: {src: /etc/shadow}, become_user: daemon, ignore_errors: true}
                - {copy: {content: x, dest: /etc/new}, become_user: daemon}
                """).exited(2).output();
        assertThat(output).contains("cannot look into /srv/closed", "cannot read /etc/shadow", "cannot write /etc/new");
    }

    private Cluster.Run play(String tasks, String... flags) throws IOException {
        String playbook = "- hosts: all\n  become: true\n  gather_facts: false\n  tasks:\n" + tasks.indent(4);
        List<String> arguments = new ArrayList<>(List.of(flags));
        arguments.add(Files.writeString(folder.resolve("site.yml"), playbook).toString());
        arguments.addAll(List.of("-i", lab.inventory(folder, "").toString()));
        return lab.hpcplay(arguments.toArray(String[]::new));
    }

    private String asRoot(String script) {
        return lab.shellAsRoot(HOST, "set -e; " + script).succeeded().output();
    }
}
