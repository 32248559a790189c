package hpcplay.transport;

import static hpcplay.transport.Account.LOGIN;
import static hpcplay.transport.Requests.awaitDeath;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.host.system.BootId;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Playbooks on a host that drops its connection, hangs, or has a dead mount, beside one that is well. */
final class FaultsIT extends PlaybookLab {
    @Override
    int hostCount() {
        return 2;
    }

    /** {@code strike NAME SIGNAL TIMES} counts its runs in /tmp/NAME, and on the first ones signals its own sshd. */
    @BeforeAll
    void installTheFault() {
        install("/usr/local/bin/strike", """
                echo run >>"/tmp/$1"
                [ "$(wc -l <"/tmp/$1")" -le "$3" ] || exit 0
                pid=$$
                until grep -q ^sshd "/proc/$pid/comm"; do pid=$(($(ps -o ppid= -p "$pid"))); done
                kill "-$2" "$pid"
                """);
    }

    @Test
    void aLostObservationIsAskedAgainOnANewConnection() {
        install("/srv/twice/a.fact", "strike twice KILL 2; echo '{\"read\": true}'");
        Project.Ran ran = onTheFirst("""
                - setup: {fact_path: /srv/twice}
                - assert: {that: ansible_local.a.read}
                """);
        assertThat(ran.exited(0).all()).doesNotContain("outcome unknown");
        assertThat(runs("twice")).isEqualTo(3);
    }

    @Test
    void aHostThatKeepsDroppingIsGivenUp() {
        install("/srv/always/a.fact", "strike always KILL 99");
        assertThat(onTheFirst("- setup: {fact_path: /srv/always}").exited(4).all())
                .contains("the connection ended", "gave up after 3 tries")
                .doesNotContain("outcome unknown");
        assertThat(runs("always")).isEqualTo(3);
    }

    @Test
    void aLostChangeHasAnUnknownOutcomeAndIsNotRepeated() {
        Project.Ran ran = onTheFirst("""
                - shell: strike command KILL 1; until [ -e /tmp/go ]; do sleep 0.05; done; touch /tmp/lived-on
                  register: lost
                  until: lost.rc == 0
                  delay: 0
                  ignore_unreachable: true
                - assert: {that: "'outcome unknown' in lost.msg"}
                - shell: touch /tmp/go; until [ -e /tmp/lived-on ]; do sleep 0.05; done
                - copy: {content: new, dest: /tmp/written, validate: "strike write KILL 1 %s"}
                  retries: 3
                  delay: 0
                  no_log: true
                  failed_when: false
                """);
        assertThat(ran.exited(4).err())
                .containsPattern("node001: outcome unknown: the task at \\S*site.yml:4:")
                .containsPattern("node001: outcome unknown: the task at \\S*site.yml:11:");
        assertThat(List.of(runs("command"), runs("write"))).containsOnly(1);
    }

    @Test
    void aDropBeforeACommandIsSentDoesNoHarm() {
        asRoot("useradd -m -o -u 0 greeted; echo 'strike greeting KILL 1; sleep 0.2' >>/home/greeted/.profile");
        Project.Ran ran =
                onTheFirst("- {command: strike sent KILL 0, become: true, become_user: greeted, become_flags: -i}");
        assertThat(ran.exited(0).all()).doesNotContain("outcome unknown");
        assertThat(List.of(runs("greeting"), runs("sent"))).containsExactly(2, 1);
    }

    @Test
    void aCommandPastItsTimeoutIsKilledAndRepeatedOnlyOpenly() {
        Project.Ran ran = onTheFirst("""
                - ping:
                - shell: echo $$ >>/tmp/slow; [ $(wc -l </tmp/slow) = 2 ] || exec sleep 1000
                  timeout: 2
                  retries: 5
                  delay: 0
                """);
        assertThat(ran.exited(0).err()).contains("node001: outcome unknown", "its retries run it again");
        awaitDeath(to(fleet.target(1, "root")), LOGIN, asRoot("head -n 1 /tmp/slow"));
    }

    @Test
    void aCommandThatCannotBeKilledIsNotCalledKilled() {
        assertThat(onTheFirst("- ping:\n- {command: sudo sleep 100, timeout: 2}")
                        .exited(2)
                        .out())
                .contains("outcome unknown", "may still be running", "another user");
    }

    @Test
    void keepAlivesFailAHungHostAndTheOtherGoesOn() {
        Project.Ran ran =
                project("").play("""
                - hosts: nodes
                  gather_facts: false
                  tasks:
                    - shell: "{{ 'strike frozen STOP 1; sleep 1' if inventory_hostname == 'node001' else 'true' }}"
                    - ping:
                """, "-e", "ansible_ssh_extra_args='-oServerAliveInterval=1 -oServerAliveCountMax=2'");
        assertThat(ran.exited(4).out()).contains("outcome unknown: the host stopped answering keep-alives");
        assertThat(ran.recap("node001")).isEqualTo("unreachable=1");
        assertThat(ran.recap("node002")).isEqualTo("ok=2 changed=1");
    }

    /** A FUSE mount whose server never answers stands in for NFS. It hides a local disk, as a shared /home does. */
    @Test
    void aDeadMountHoldsUpOnlyWhatAsksForIt() {
        asRoot("""
                mkdir /srv/dead /srv/disk && mknod /tmp/fuse c 10 229 && exec 7<>/tmp/fuse &&
                mount -t tmpfs /dev/hidden /srv/dead && mount -t tmpfs /dev/disk /srv/disk &&
                mount -i -c -t fuse -o fd=7,rootmode=40000,user_id=0,group_id=0,allow_other nas:/dead /srv/dead &&
                { sleep 1000 >/dev/null 2>&1 & }""");
        Project.Ran ran = project("").play("""
                - hosts: nodes
                  gather_timeout: 1000
                  vars:
                    mount: "{{ dict(ansible_mounts | map(attribute='mount') | zip(ansible_mounts)) }}"
                  tasks:
                    - when: inventory_hostname == 'node001'
                      block:
                        - assert:
                            that:
                              - mount['/srv/disk'].size_total > 0
                              - "'was not read' in mount['/srv/dead'].note"
                        - setup: {gather_subset: mounts}
                        - assert: {that: "'in time' in mount['/srv/dead'].note"}
                        - {shell: echo $$ >/tmp/stuck; exec ls /srv/dead, timeout: 1}
                    - ping:
                """);
        assertThat(ran.exited(2).out()).contains("ran past its time limit and was killed");
        assertThat(ran.recap("node001")).isEqualTo("ok=4 failed=1");
        assertThat(ran.recap("node002")).isEqualTo("ok=2 skipped=4");
        awaitDeath(to(fleet.target(1, "root")), LOGIN, asRoot("cat /tmp/stuck"));
    }

    @Test
    void aDeadMountThatIsAskedAboutAheadOnlyDelaysTheTasksBeforeIt() {
        asRoot("""
                mkdir /srv/gone && mknod /tmp/fuse2 c 10 229 && exec 7<>/tmp/fuse2 &&
                mount -i -c -t fuse -o fd=7,rootmode=40000,user_id=0,group_id=0,allow_other nas:/gone /srv/gone &&
                { sleep 1000 >/dev/null 2>&1 & }""");
        Project.Ran ran = project("").play("""
                - hosts: node001
                  gather_facts: false
                  tasks:
                    - {stat: {path: /etc/passwd}, register: accounts}
                    - {fail: {msg: the share is gone}, when: accounts.stat.exists}
                    - stat: {path: /srv/gone/file}
                """);
        assertThat(ran.exited(2).out()).contains("the share is gone");
        assertThat(ran.recap("node001")).isEqualTo("ok=1 failed=1");
    }

    /** A file over the kernel's boot id stands in for the boot, since these hosts share this machine's kernel. */
    @Test
    @Tag("slow")
    void aRebootIsDoneOnlyWithANewBootId() {
        asRoot("echo old >/tmp/boot && mount --bind /tmp/boot {}", BootId.PATH);
        Project.Ran ran = onTheFirst("""
                - {reboot: {reboot_command: strike drop KILL 1, reboot_timeout: 2}, ignore_errors: true}
                - reboot: {reboot_command: echo new >/tmp/boot; strike reboot KILL 1}
                  become: true
                """);
        assertThat(ran.exited(0).all()).contains("it has not gone down").doesNotContain("outcome unknown");
        assertThat(ran.recap("node001")).isEqualTo("ok=2 changed=1 ignored=1");
    }

    @Test
    void whatAHostSaysOfItselfStaysText() {
        String trap = "$(touch /tmp/ran)`touch /tmp/ran`';touch /tmp/ran;'{{ 6 * 7 }}";
        String forgery = "/srv/%s\r/etc/machine-id:forged\n\036local forged.fact\n{}".formatted(trap);
        asRoot("mkdir -p {} && mount -t tmpfs /dev/odd {}", forgery, forgery);
        asRoot("mkdir /srv/odd && printf '[a]\\nb=%s' {} >/srv/odd/trap.fact", trap);
        project("").play("""
                - hosts: node001
                  fact_path: /srv/odd
                  gather_subset: [all, mounts]
                  vars: {said: "{{ ansible_local.trap.a.b }}"}
                  tasks:
                    - assert:
                        that:
                          - ansible_local | list == ['trap']
                          - "'forged' not in ansible_machine_id | default('')"
                          - ansible_mounts | selectattr('device', 'eq', '/dev/odd') | list | length == 1
                    - {command: {argv: [printf, "%s", "{{ said }}"]}, register: word}
                    - {shell: "printf %s {{ said | quote }}", register: quoted}
                    - {command: printenv SAID, environment: {SAID: "{{ said }}"}, register: variable}
                    - {command: {cmd: cat, stdin: "{{ said }}"}, register: input}
                    - file: {path: "/tmp/odd/{{ said }}", state: directory}
                    - {command: {cmd: pwd, chdir: "/tmp/odd/{{ said }}"}, register: place}
                    - copy:
                        dest: /tmp/heard
                        content: "{{ [word, quoted, variable, input, place] | map(attribute='stdout') | join('\\n') }}"
                """).exited(0);
        assertThat(asRoot("cat /tmp/heard").lines()).containsExactly(trap, trap, trap, trap, "/tmp/odd/" + trap);
        assertThat(asRoot("ls /tmp").lines()).doesNotContain("ran");
    }

    /** The first task is on line 4. */
    private Project.Ran onTheFirst(String tasks) {
        return project("").play("- hosts: node001\n  gather_facts: false\n  tasks:\n" + tasks.indent(2));
    }

    private int runs(String name) {
        return Integer.parseInt(asRoot("wc -l <{}", "/tmp/" + name));
    }
}
