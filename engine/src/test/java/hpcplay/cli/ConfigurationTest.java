package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.cli.Project.Ran;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigurationTest {
    @TempDir
    Path folder;

    private Project project;
    private final Map<String, String> environment = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();

    @BeforeEach
    void setHome() {
        project = new Project(folder);
        environment.put("HOME", folder + "/home");
    }

    @Test
    void onlyTheFirstFileIsRead() {
        project.write("home/.ansible.cfg", "[defaults]\nforks=1\nremote_user=home");
        assertThat(find().number(Setting.FORKS)).contains(1);
        assertThat(read("[defaults]\nforks=2").values()).isEqualTo(Map.of(Setting.FORKS, "2"));
        project.write("named/ansible.cfg", "[defaults]\nforks=3");
        environment.put("ANSIBLE_CONFIG", "named");
        assertThat(find().number(Setting.FORKS)).contains(3);
        environment.put("ANSIBLE_FORKS", "4");
        assertThat(find().number(Setting.FORKS)).contains(4);
    }

    @Test
    void aFileThatAnyoneCouldHavePlantedIsReadOnlyIfNamed() {
        project.program("chmod", "777", ".");
        assertThat(read("[defaults]\nremote_user=planted").text(Setting.REMOTE_USER))
                .isNotEqualTo(Optional.of("planted"));
        assertThat(warnings).anyMatch(warning -> warning.contains("anyone can write"));
        environment.put("ANSIBLE_CONFIG", "ansible.cfg");
        assertThat(find().text(Setting.REMOTE_USER)).contains("planted");
    }

    @Test
    void pathsStartAtTheFileOrForAVariableAtTheWorkingFolder() {
        project.write("etc/a.cfg", "[defaults]\nroles_path = r:~/r:$SITE/r:{{CWD}}/r\ninventory = a, ../b");
        environment.putAll(Map.of("ANSIBLE_CONFIG", "etc/a.cfg", "SITE", "/site", "ANSIBLE_PRIVATE_KEY_FILE", "key"));
        Configuration found = find();
        assertThat(found.list(Setting.ROLES_PATH))
                .containsExactly(folder + "/etc/r", folder + "/home/r", "/site/r", folder + "/r");
        assertThat(found.list(Setting.INVENTORY)).containsExactly(folder + "/etc/a", folder + "/b");
        assertThat(found.path(Setting.PRIVATE_KEY_FILE)).contains(folder.resolve("key"));
    }

    @Test
    void readsPythonsDialectAsPeopleSaveIt() {
        Configuration found = read('\uFEFF' + """
                # note
                [defaults]

                Remote_User:\t"ann" ; who
                host_key_checking=No
                [ssh_connection]
                ssh_args = -o A=b;c
                  -o D=%h#e
                """.replace("\n", "\r\n"));
        assertThat(found.values())
                .isEqualTo(Map.of(
                        Setting.REMOTE_USER,
                        "ann",
                        Setting.HOST_KEY_CHECKING,
                        "false",
                        Setting.SSH_ARGS,
                        "-o A=b;c\n-o D=%h#e"));
        assertThat(warnings).isEmpty();
    }

    @Test
    void mistakesHaveTheirLine() {
        assertThatThrownBy(() -> read("forks=1")).hasMessageContaining("ansible.cfg:1:1: a section must come first");
        assertThatThrownBy(() -> read("[defaults]\nforks=5 # few")).hasMessageContainingAll(":2:1", "starts with ' ;'");
        assertThatThrownBy(() -> read("[defaults]\nforks=1\nforks=2")).hasMessageContaining("also set on line 2");
        assertThatThrownBy(() -> read("[defaults]\nforks")).hasMessageContaining("'name = value'");
        assertThatThrownBy(() -> read("[diff]\nalways=maybe")).hasMessageContaining("true or false");
    }

    @Test
    void warnsOnlyOfWhatWouldMatter() {
        environment.putAll(Map.of("ANSIBLE_HASH_BEHAVIOUR", "merge", "ANSIBLE_OUR_OWN", "x"));
        read("""
                [defaults]
                stdout_callback = yaml
                interpreter_python = auto
                fact_caching = memory
                hash_behaviour = merge
                become = true
                froks = 3
                [ssh_connection]
                pipelining = true
                """);
        assertThat(warnings)
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("'hash_behaviour'", "combine"),
                        warning -> assertThat(warning).contains("belongs in [privilege_escalation]"),
                        warning -> assertThat(warning).contains("'froks'", "'forks'"));
    }

    @Test
    void aRunFollowsTheSettingsAndARerunRepeatsThem() {
        project.write("ansible.cfg", """
                        [defaults]
                        inventory = hosts
                        roles_path = galaxy
                        remote_user = ann
                        forks = 7
                        gathering = explicit
                        ansible_managed = {file} of {{{{ inventory_hostname }}}}, 100%%
                        [tags]
                        skip = slow
                        """)
                .write(
                        "galaxy/r/templates/t.j2",
                        "{{ ansible_managed }}|{{ ansible_user }}|{{ ansible_forks }}|{{ ansible_facts }}|{{ ansible_config_file | basename }}")
                .write(
                        "galaxy/r/tasks/main.yml",
                        "- template: {src: t.j2, dest: '{{ playbook_dir }}/made'}\n- {fail: , tags: slow}")
                .write("site.yml", "- {hosts: n1, roles: [r]}");
        environment.put("ANSIBLE_CONFIG", folder.toString());
        assertThat(run("--save-scripts=" + project.path("scripts")).exited(0).err())
                .isEmpty();
        assertThat(project.read("made")).isEqualTo("t.j2 of n1, 100%|ann|7|{}|ansible.cfg");
        assertThat(project.read("scripts/rerun.sh")).contains("export ANSIBLE_REMOTE_USER=ann\n", "--inventory=");
        assertThat(project.records("rerun", "last").exited(0).recap("n1")).isEqualTo("ok=1");
        run("-u", "bob", "-f", "2").exited(0);
        assertThat(project.read("made")).contains("|bob|2|");
    }

    private Ran run(String... options) {
        List<String> words = new ArrayList<>(List.of(project.path("site.yml").toString()));
        words.addAll(List.of(options));
        return Project.hpcplay(environment, "", List.of(), words.toArray(String[]::new));
    }

    private Configuration read(String text) {
        project.write("ansible.cfg", text);
        return find();
    }

    private Configuration find() {
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), true, StandardCharsets.UTF_8);
        Surroundings surroundings = new Surroundings(
                InputStream.nullInputStream(), nowhere, nowhere, environment, null, question -> Optional.empty());
        return Configuration.find(surroundings, folder, (origin, problem) -> warnings.add(problem));
    }
}
