package hpcplay.run;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.cli.Running;
import hpcplay.lab.Fleet;
import hpcplay.source.SourceFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of secret holds the word "plum", which must show nowhere. {@code SiteStory} does so for the munge key. */
@Tag("lab")
class SecretMarkersIT {
    /** As written, in capitals, backwards, and in base64. */
    private static final String MARKER = "(?i)plum|mulp|cGx1b";

    private static final String PLAYBOOK = """
            - hosts: nodes
              become: true
              vars:
                made: "{{ lookup('password', playbook_dir ~ '/generated') }}"
                people: [{name: ann, pw: plum-item, wanted: true}, {name: bob, pw: plum-skipped, wanted: false}]
              tasks:
                - copy: {dest: /etc/vaulted, content: "{{ from_file }} {{ inline | upper }} {{ inline | b64encode }}"}
                  notify: Use it
                - template: {src: conf.j2, dest: /etc/rendered}
                - copy: {src: whole, dest: /etc/whole}
                - lineinfile: {path: /etc/vaulted, line: open text}
                - {name: "Title with {{ inline }}", debug: {msg: "{{ [made, inline | reverse, {'k': db_password}] }}"}}
                - {debug: {var: "hostvars[inventory_hostname]"}}
                - {lineinfile: {path: /etc/looped, create: true, line: "{{ item }}"}, loop: ["{{ inline }}", "{{ made }}"]}
                - user: {name: carl, password: $6$plum$written}
                - user: {name: "{{ item.name }}", password: "{{ hashed }}"}
                  vars: {hashed: "{{ item.pw | password_hash('sha512', 'salt') }}"}
                  loop: "{{ people }}"
                  when: item.wanted
                  register: accounts
                - debug: {var: accounts}
                - user: {name: "{{ item.0 }}", password: "{{ item[1] }}"}
                  loop: [[dora, $6$plum$listed]]
                - {debug: {msg: "{{ item.name }}"}, loop: [{name: eve, password: plum-unused}]}
                - {debug: {msg: "{{ item }}"}, loop: ["https://eve:plum-url@example.org/"]}
                - {shell: echo plum-no-log | tee /etc/quiet, no_log: true, register: quiet}
                - debug: {var: quiet}
                - {command: cat, args: {stdin: "{{ inline }}"}}
                - {shell: echo $KEY; echo $KEY >&2; false, environment: {KEY: "{{ made }}"}, ignore_errors: true}
                - ignore_errors: true
                  block:
                    - {shell: echo plum-failing; false, no_log: true}
                    - fail: {msg: "{{ from_file }}"}
                    - assert: {that: inline == 'other'}
                    - debug: {msg: "{{ {}[inline] }}"}
                    - debug: {msg: "{{ inline | from_json }}"}
                    - debug: {msg: "{{ inline + 1 }}"}
                    - debug: {msg: "{{ 'a' | regex_search(inline ~ '(') }}"}
                    - debug: {msg: "{{ lookup('file', inline) }}"}
                    - debug: {msg: "{{ {inline: 1} }}"}
                    - file: {path: /etc/whole, mode: "{{ inline }}"}
                    - file: {path: /etc/whole, state: "{{ inline }}"}
                    - file: {path: /etc/whole, owner: "{{ inline }}"}
                    - copy: {src: "{{ inline }}", dest: /etc/none}
                    - copy: {dest: /etc/checked, content: "{{ inline }}", validate: "sh -c 'cat $0; false' %s"}
                    - {debug: {}, loop: "{{ inline }}"}
                    - {ping: {}, timeout: "{{ inline }}"}
                - shell: cat /etc/vaulted /etc/rendered /etc/whole /etc/looped /etc/quiet | grep -ci pl.m
                  register: arrived
                  failed_when: arrived.stdout != '6' and not ansible_check_mode
              handlers:
                - {name: Use it, shell: "echo {{ inline }} >/dev/null"}
            """;

    @TempDir
    Path folder;

    @Test
    void noSecretReachesOutputRecordOrScript() {
        try (Fleet fleet = Fleet.up("markers-test", 1)) {
            Project project = plant(new Project(folder).write("hosts", SourceFiles.read(fleet.inventory())));
            String dry = run(project, "--check", "--save-scripts", "kept/dry");
            String real = run(project, "--save-scripts", "kept/real");
            String shown = project.records("show", "last").exited(0).all();

            assertThat(real).contains("item={'name': 'ann', 'pw': (secret)", "DEBUG");
            assertThat((dry + real + shown).lines())
                    .filteredOn(line -> line.matches(".*(" + MARKER + ").*"))
                    .isEmpty();
            assertThat(project.path("kept/real/node001.sh")).isNotEmptyFile();
            assertThat(project.program("grep", "-rP", MARKER, ".hpcplay", "kept")
                            .out())
                    .isEmpty();
        }
    }

    private static Project plant(Project project) {
        project.write("site.yml", PLAYBOOK)
                .write("vault-password", "plum-vault-password")
                .write("generated", "plum-generated\n")
                .write("conf.j2", "{% set copy = from_file %}\nkey={{ copy[:9] }}\n")
                .write("whole", "plum-whole\n")
                .write("group_vars/all.yml", "from_file: plum-file\n");
        String key = "--vault-password-file=" + project.path("vault-password");
        Project.hpcplay(
                        "vault",
                        "encrypt",
                        key,
                        project.path("whole").toString(),
                        project.path("group_vars/all.yml").toString())
                .exited(0);
        String inline = Project.hpcplay("vault", "encrypt_string", key, "--name=inline", "plum-inline")
                .exited(0)
                .out();
        return project.write("host_vars/node001.yml", inline + "\nansible_become_password: plum-sudo\n");
    }

    private static String run(Project project, String... options) {
        String always =
                "site.yml -i hosts -vvvvvv --diff --vault-password-file vault-password -e db_password=plum-extra ";
        try (Running run = new Running(project, (always + String.join(" ", options)).split(" "))) {
            return run.ended().exited(0).out();
        }
    }
}
