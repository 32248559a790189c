package hpcplay.transport;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Playbooks under login accounts of every make, on a host that speaks German and mounts /tmp with noexec. */
final class LoginAccountIT extends PlaybookLab {
    private static final List<String> USERS = List.of("tcsh", "zsh", "fish", "homeless", "readonly");
    private static final String BANNER = "sh -c 'printf \"~Gr\\374\\337e\\n0\"; echo oh >&2'";

    @BeforeAll
    void makeTheHostOdd() {
        asRoot("""
                set -e
                localedef -i de_DE -f ISO-8859-1 de_DE
                echo LANG=de_DE >/etc/default/locale
                mount -t tmpfs -o noexec,mode=1777 tmpfs /tmp
                install -m 644 /root/.ssh/authorized_keys /etc/ssh/keys
                echo '%users ALL=(ALL) NOPASSWD:ALL' >/etc/sudoers.d/users
                for shell in tcsh zsh fish; do useradd -m -G users -s /usr/bin/$shell $shell; done
                useradd -M -G users -s /bin/bash homeless
                useradd -m -G users -s /bin/bash readonly
                mount -t tmpfs -o ro tmpfs /home/readonly
                for file in /etc/csh.cshrc /etc/zsh/zshenv /etc/fish/config.fish; do printf '%s\\n' {} >>$file; done
                """, BANNER);
    }

    @Test
    void aPlaybookConvergesUnderEachAccount() {
        StringBuilder hosts = new StringBuilder("[odd]\n");
        String server = startServer("AuthorizedKeysFile=/etc/ssh/keys", "Banner=/etc/issue");
        for (String user : USERS) {
            hosts.append("as-%s ansible_host=%s ansible_user=%s\n".formatted(user, server, user));
        }
        Project project = project(hosts.toString()).write("files/hello", "#!/bin/sh\nprintf %s \"$1\"\n");
        String playbook = """
                - hosts: odd
                  vars: {place: "/tmp/{{ ansible_user }} é"}
                  tasks:
                    - {command: ls /missing, register: complaint, failed_when: false, changed_when: false}
                    - {script: hello "ü!", register: script, changed_when: false}
                    - {command: id -un, become: true, register: root, changed_when: false}
                    - command: id -un
                      become: true
                      become_user: "{{ 'fish' if ansible_user == 'tcsh' else 'tcsh' }}"
                      become_flags: -i
                      register: other
                      changed_when: false
                    - {command: "true", async: 60, poll: 0, register: job, changed_when: false, failed_when: false}
                    - {stat: {path: "{{ place }}/missing/below"}, register: missing}
                    - file: {path: "{{ place }}", state: directory}
                    - copy: {content: "{{ round }} ß\\n", dest: "{{ place }}/a"}
                    - lineinfile: {path: "{{ place }}/b", line: "ä={{ round }}", regexp: ^ä=, create: true}
                    - file: {src: a, dest: "{{ place }}/link", state: link}
                    - {slurp: {src: "{{ place }}/link"}, register: read}
                    - {find: {paths: "{{ place }}", age: -1h}, register: found}
                    - wait_for: {path: "{{ place }}/b", search_regex: "ä=\\\\d", timeout: 60}
                    - assert:
                        that:
                          - "'nicht gefunden' in complaint.stderr"
                          - "[script.stdout, script.stderr, root.stdout] == ['ü!', '', 'root']"
                          - other.stdout in ['fish', 'tcsh']
                          - job.started is defined or 'ansible_async_dir' in job.msg
                          - not missing.stat.exists
                          - read.content | b64decode | trim == round ~ ' ß'
                          - found.matched == 2
                          - ansible_user_id == ansible_user
                          - ansible_memtotal_mb > 0
                """;
        String sameKey = "ansible_ssh_extra_args=-oHostKeyAlias=[%s]:%d".formatted(host, fleet.port());
        List<String> recaps = List.of("ok=15 changed=4", "ok=15 changed=2", "ok=15");
        for (int run = 0; run < recaps.size(); run++) {
            Project.Ran ran = project.play(playbook, "-e", sameKey, "-e", "round=" + Math.min(run, 1));
            for (String user : USERS)
                assertThat(ran.exited(0).recap("as-" + user)).isEqualTo(recaps.get(run));
        }
    }

    @Test
    void sudosRefusalInGermanStillNamesTheWayOut() {
        addUser("stranger", "unused");
        Project.Ran ran = project("").play("- {hosts: nodes, become: true}", "-e", "ansible_user=stranger");
        assertThat(ran.exited(2).out()).contains("Passwort", "-K");
    }

    /** The last two tasks show that nothing else is started anew. */
    @Test
    void laterTasksHaveAGroupThatTheAccountJoined() {
        addUser("joiner", "unused");
        asRoot("usermod -aG users joiner; for group in first second third; do groupadd $group; done");
        project("").play("""
                - hosts: nodes
                  gather_facts: false
                  vars: {ansible_user: joiner}
                  tasks:
                    - {shell: echo $PPID >/tmp/shell, become: true}
                    - {user: {name: joiner, groups: first, append: true}, become: true}
                    - {shell: id -Gn | grep -w first}
                    - {shell: id -Gn, become: true, become_user: tcsh}
                    - {shell: usermod -aG second joiner && usermod -aG second tcsh, become: true}
                    - {copy: {content: "{{ 'x' * 100000 }}", dest: /tmp/joined, group: second}}
                    - {shell: id -Gn | grep -w second, become: true, become_user: tcsh}
                    - {command: usermod -g third joiner, vars: {ansible_user: root}}
                    - {shell: id -Gn | grep -w third && echo $SSH_CLIENT >/tmp/client}
                    - {group: {name: unrelated}, become: true}
                    - {shell: grep -xF "$SSH_CLIENT" /tmp/client}
                    - {shell: grep -x $PPID /tmp/shell, become: true}
                """).exited(0);
    }
}
