package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.cli.Project;
import hpcplay.host.Change;
import hpcplay.host.HostFailure;
import hpcplay.host.LiveMachine;
import hpcplay.host.Machine;
import hpcplay.host.Prediction;
import hpcplay.module.ModuleDriver;
import hpcplay.transport.Account;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Alice's links in /srv/shared lead to /srv/vault, which is root's, and which no task may change. */
@Tag("lab")
final class PlantedLinksIT {
    private static FleetHost host;
    private String vault = "";

    @BeforeAll
    static void up(@TempDir Path folder) {
        host = new FleetHost("planted-links", folder);
        host.project().write("tree/folder/f", "new").write("tree/file", "new");
        host.project()
                .program("tar", "-cf", "bare.tar", "-C", "tree", "folder/f")
                .exited(0);
        host.project()
                .program("tar", "-cf", "whole.tar", "-C", "tree", "folder", "file")
                .exited(0);
    }

    @AfterAll
    static void down() {
        host.close();
    }

    @BeforeEach
    void plant() {
        host.shell("cd /srv; rm -rf shared vault; mkdir -m 777 shared; mkdir vault; echo old >vault/f");
        host.shellAs("alice", """
                cd /srv/shared; ln -s /srv/vault/f file; ln -s ../vault folder; ln -s /srv/vault/new/er dangling
                mkdir own; echo old >own/f; ln -s own to-own""");
        vault = host.tree("/srv/vault");
    }

    @AfterEach
    void theVaultIsAsItWas() {
        assertThat(host.tree("/srv/vault")).isEqualTo(vault);
    }

    @Test
    void noModuleFollowsOne() {
        host.shell("ln -s file /srv/shared/roots");
        String tasks = """
                - copy: {content: x, dest: /srv/shared/file, follow: true, backup: true}
                - copy: {content: x, dest: /srv/shared/folder/f}
                - copy: {content: "old\\n", dest: /srv/shared/folder/f, owner: alice}
                - copy: {src: tree/folder, dest: /srv/shared/}
                - copy: {src: tree/file, dest: /srv/shared/folder}
                - lineinfile: {path: /srv/shared/file, line: x}
                - lineinfile: {path: /srv/shared/roots, line: x}
                - lineinfile: {path: /srv/shared/dangling, line: x, create: true}
                - blockinfile: {path: /srv/shared/file, block: x}
                - replace: {path: /srv/shared/file, regexp: old}
                - ini_file: {path: /srv/shared/folder/f, option: a, value: b}
                - assemble: {src: /srv/shared/own, dest: /srv/shared/file, mode: "0666"}
                - get_url: {url: "file:///srv/vault/f", dest: /srv/shared/file, owner: alice}
                - pam_limits: {dest: /srv/shared/file, domain: a, limit_type: soft, limit_item: core, value: 0}
                - unarchive: {src: bare.tar, dest: /srv/shared}
                - unarchive: {src: bare.tar, dest: /srv/shared, extra_opts: [--overwrite]}
                - unarchive: {src: bare.tar, dest: /srv/shared/folder}
                - file: {path: /srv/shared/file, state: file, owner: alice}
                - file: {path: /srv/shared/file, state: touch}
                - file: {path: /srv/shared/folder, state: directory, mode: "0777"}
                - file: {path: /srv/shared/folder, recurse: true, mode: o+w}
                - file: {path: /srv/shared/dangling, state: directory, owner: alice}
                - file: {path: /srv/shared/folder/f, state: absent}
                - file: {path: /srv/shared/folder/l, state: link, src: f}
                - file: {path: /srv/shared/hard, state: hard, src: /srv/shared/file, owner: alice}
                - file: {path: /srv/shared/hard, state: hard, src: /srv/shared/folder/f, owner: alice}
                - file: {path: /srv/shared/mine, state: link, src: file, owner: alice}
                """;
        Project.Ran ran = host.play("- ignore_errors: true\n  block:\n" + tasks.indent(2));
        assertThat(List.of(ran.out().split("TASK ", -1)).stream().skip(1))
                .hasSize((int) tasks.lines().count())
                .allMatch(task -> task.matches("(?s).*the link /srv/shared/\\w+ belongs to alice and leads to.*"));
    }

    @Test
    void oneInTheFilesPlaceIsReplaced() {
        host.play("""
                - copy: {content: x, dest: /srv/shared/dangling, owner: alice}
                - unarchive: {src: whole.tar, dest: /srv/shared, owner: alice}
                """).exited(0);
        assertThat(host.shell("cd /srv/shared; cat dangling file folder/f")).isEqualTo("xnewnew");
    }

    @Test
    void recursePassesOneOverOnEveryRun() {
        String task = "- file: {path: /srv/shared, recurse: true, owner: root, mode: 'u=rwx,go=rx'}";
        assertThat(host.play(task).exited(0).all()).contains("the link /srv/shared/file belongs to alice");
        assertThat(host.play(task).exited(0).recap("node001")).isEqualTo("ok=1");
        assertThat(host.shell("cd /srv/shared; stat -c '%U %a' own/f to-own")).isEqualTo("root 755\nroot 777\n");
    }

    @Test
    void linksOfRootOfTheLoginAccountOrToAUsersOwnFilesAreFollowed() {
        host.shell("""
                rm -rf /srv/real /srv/tree /srv/closed; mkdir /srv/real /srv/tree; echo old >/srv/real/f
                cd /srv/shared; ln -s /srv/real roots; ln -s /srv/real/f admins; chown -h admin admins
                ln -s real /srv/closed; chown -h daemon /srv/closed; ln -s /srv/real /srv/tree/out""");
        host.play("""
                - lineinfile: {path: /srv/shared/roots/f, line: root}
                - lineinfile: {path: /srv/shared/admins, line: admin}
                - lineinfile: {path: /srv/closed/f, line: closed}
                - lineinfile: {path: /srv/shared/to-own/f, line: own}
                - file: {path: /srv/tree, recurse: true, owner: bob}
                """).exited(0);
        assertThat(host.shell("cd /srv; cat real/f shared/own/f; stat -c %U real/f tree/out"))
                .isEqualTo("old\nroot\nadmin\nclosed\nold\nown\nbob\nbob\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            file       | path: /srv/shared/own/f, mode: '0666'                    | ln -sf /srv/vault/f own/f
            file       | path: /srv/shared/own/f, owner: bob                      | mv own was; ln -s ../vault own
            file       | path: /srv/shared/own, recurse: true, mode: o+w          | mv own was; ln -s ../vault own
            file       | path: /srv/shared/new, state: directory, owner: bob      | ln -s ../vault new
            file       | path: /srv/shared/own/f, state: absent                   | mv own was; ln -s ../vault own
            lineinfile | path: /srv/shared/own/f, line: x                         | mv own was; ln -s ../vault own
            lineinfile | path: /srv/shared/file, line: x                          | ln -sf own/f file
            """)
    void oneThatChangesAfterTheLookRedirectsNothing(String module, String arguments, String swap) {
        Machine machine = new LiveMachine(host.connect("changes"), Account.LOGIN, Optional.empty());
        List<Change> changes = ModuleDriver.run(
                        module, "{" + arguments + "}", new Prediction().over(machine), Path.of("."))
                .changes();
        host.shellAs("alice", "cd /srv/shared; " + swap);
        assertThat(changes)
                .isNotEmpty()
                .allSatisfy(change ->
                        assertThatThrownBy(() -> machine.apply(change)).isInstanceOf(HostFailure.class));
    }

    @Test
    void aStoredScriptAndARollbackDoNotFollowOneEither() {
        String saved = host.project().path("saved").toString();
        host.play("- copy: {content: \"old\\n\", dest: /srv/shared/own/new}\n", "--check", "--save-scripts", saved)
                .exited(0);
        host.play("- copy: {src: tree/file, dest: /srv/shared/to/}").exited(0);
        host.shell("printf new >/srv/vault/file");
        vault = host.tree("/srv/vault");
        host.shellAs("alice", "cd /srv/shared; mv to to.was; mv own own.was; ln -s ../vault to; ln -s ../vault own");

        assertThat(host.replay("saved").stderr()).contains("the link /srv/shared/own belongs to alice");
        assertThat(host.project().records("rollback", "last", "--yes").all())
                .contains("the link /srv/shared/to belongs to alice");
    }
}
