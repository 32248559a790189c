package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.source.Json;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The file modules in a run, its rollback and its stored script. The host's sh is bash, as on RedHat. */
@Tag("lab")
final class StoredFileStepsIT {
    private static final String AWKWARD = "-r 'a' \"b $(touch ran)`touch ran`;*[c]\\n{} %s größe ☃\n #) \n";

    private static final String TASKS = """
            - file: {path: "{{ d }}/new/{{ n }}", state: directory, mode: "0750"}
            - copy: {content: "{{ n }}", dest: "{{ d }}/{{ n }}", validate: test -s %s}
            - copy: {src: "{{ d }}/parts/", dest: "{{ d }}/new/{{ n }}", remote_src: true}
            - template: {src: t.j2, dest: "{{ d }}/t{{ n }}"}
            - lineinfile: {path: "{{ d }}/l{{ n }}", line: "{{ line }}", create: true}
            - blockinfile: {path: "{{ d }}/l{{ n }}", block: "{{ n }}"}
            - replace: {path: "{{ d }}/r{{ n }}", regexp: old, replace: "$(touch ran)'"}
            - ini_file: {path: "{{ d }}/i{{ n }}", section: s, option: o, value: "{{ line }}"}
            - assemble: {src: "{{ d }}/parts", dest: "{{ d }}/a{{ n }}"}
            - get_url: {url: "file:///etc/hostname", dest: "{{ d }}/g{{ n }}"}
            - pam_limits: {dest: "{{ d }}/p{{ n }}", domain: "$(x)'", limit_type: soft, limit_item: core, value: 0}
            - known_hosts: {path: "{{ d }}/k{{ n }}", name: h, key: "h ssh-ed25519 AAAA {{ line }}"}
            - file: {path: "{{ d }}/link", src: "{{ n }}", state: link}
            - file: {path: "{{ d }}/h{{ n }}", src: "{{ d }}/{{ n }}", state: hard}
            - file: {path: "{{ d }}/parts", recurse: true, mode: o=}
            - {find: {paths: ["{{ d }}/gone"], file_type: any}, register: found}
            - {file: {path: "{{ item.path }}", state: absent}, loop: "{{ found.files }}"}
            - {slurp: {src: "{{ d }}/{{ n }}"}, register: read, failed_when: "(read.content | b64decode) != n"}
            """;

    private static FleetHost host;

    @BeforeAll
    static void up(@TempDir Path folder) {
        host = new FleetHost("stored-file-steps", folder);
        host.shell("ln -sf bash /usr/bin/sh");
        host.project()
                .write("t.j2", "{{ n }}")
                .write(
                        "names.json",
                        Json.write(Values.from(
                                Map.of("n", AWKWARD, "d", "/srv/w/" + AWKWARD, "line", AWKWARD.replace("\n", "")))));
    }

    @AfterAll
    static void down() {
        host.close();
    }

    @Test
    void awkwardNamesStayDataInARunItsRollbackAndItsScript() {
        host.shell("mkdir /srv/w; chown alice /srv/w");
        host.shellAs("alice", Shell.script("""
                n={}; mkdir "/srv/w/$n"; cd "/srv/w/$n"; mkdir -p parts "gone/$n"; ln -s "./$n x" link
                for file in "./$n" "r$n" "parts/$n" "gone/$n/$n" "gone/f$n"; do printf 'old %s' "$n" >"$file"; done
                """, AWKWARD).text());
        String before = host.tree("/srv/w");
        for (String user : List.of("root", "alice")) {
            String tasks = "- become_user: " + user + "\n  block:\n" + TASKS.indent(2);
            host.play(tasks, names(), "--save-scripts", path(user)).exited(0);
            String after = host.tree("/srv/w");

            assertThat(host.project()
                            .records("rollback", "last", "--yes")
                            .exited(0)
                            .all())
                    .doesNotContain("not rolled back");
            assertThat(host.tree("/srv/w")).isEqualTo(before);

            host.shell("cp -a /srv/w /srv/start");
            assertFinished(host.replay(user));
            assertThat(host.tree("/srv/w")).isEqualTo(after).isNotEqualTo(before);
            assertThat(host.replay(user).stderr()).isEqualTo("script: finished\n");
            host.shell("rm -r /srv/w; mv /srv/start /srv/w");
        }
        assertThat(host.shell("find /srv /root /home /tmp /ran -name ran 2>/dev/null || true"))
                .isEmpty();
    }

    @Test
    void anArchiveKeepsAwkwardNamesAndAnAccountsReadOnlyDirectories() {
        host.shell("mkdir /srv/u; chown bob /srv/u");
        host.shellAs("bob", Shell.script("""
                n={}; cd /srv/u; mkdir -p "from/$n/ro" from/ro "./$n.to/$n"; echo x >"from/$n/ro/$n"; echo y >from/ro/f
                chmod 555 "from/$n/ro" from/ro; chmod 700 "from/$n"; tar -cf "./$n.tar" -C from .
                """, AWKWARD).text());
        String task = """
                - unarchive: {src: "/srv/u/{{ n }}.tar", dest: "/srv/u/{{ n }}.to", remote_src: true}
                  become_user: bob
                """;
        assertThat(host.play(task + task, names()).exited(0).recap("node001")).isEqualTo("ok=2 changed=1");
        assertThat(host.shell("cd /srv/u; mv ./*.to to; cd to; find . -printf '%p %m %s\\0' | sort -z"))
                .isEqualTo(host.shell("cd /srv/u/from; find . -printf '%p %m %s\\0' | sort -z"));
    }

    @Test
    void aScriptAsksWhatIsDoneAsTheStepsOwnAccount() {
        host.shell("chmod 700 /home/bob");
        host.play("""
                - become_user: bob
                  block:
                  - shell: {cmd: echo once >>/home/bob/log, creates: /home/bob/log}
                  - copy: {content: x, dest: /home/bob/f}
                  - file: {path: /home/bob/.profile, mode: "0600"}
                """, "--check", "--save-scripts", path("own")).exited(0);
        assertFinished(host.replay("own"));
        // Without these powers, root is as blind in the home as on NFS.
        Reply again = host.attempt("setpriv --bounding-set=-dac_override,-dac_read_search sh /run/script");
        assertThat(again.stderr()).isEqualTo("script: finished\n");
        assertThat(host.shell("cat /home/bob/log")).isEqualTo("once\n");
    }

    @Test
    void aScriptThatDiesRightAfterAChangeStillOwesItsHandler() {
        host.project().play("""
                        - hosts: nodes
                          become: true
                          gather_facts: false
                          tasks: [{copy: {content: x, dest: /srv/conf}, notify: Restart}]
                          handlers: [{name: Restart, shell: echo restart >>/srv/restarts}]
                        """, "--check", "--save-scripts", path("owed")).exited(0);
        assertFinished(host.replay("owed"));
        host.shell("rm /srv/conf; sed 's/^  made$/  exit/' /run/script >/run/dying; sh /run/dying; [ -e /srv/conf ]");
        assertFinished(host.replay("owed"));
        assertThat(host.shell("cat /srv/restarts")).isEqualTo("restart\nrestart\n");
    }

    private static void assertFinished(Reply reply) {
        assertThat(reply.stderr()).endsWith("script: finished\n");
    }

    private static String names() {
        return "-e@" + path("names.json");
    }

    private static String path(String name) {
        return host.project().path(name).toString();
    }
}
