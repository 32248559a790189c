package hpcplay.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.cli.Project;
import hpcplay.source.Documents;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InventorySourcesTest {
    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void makeProject() {
        project = new Project(folder);
    }

    @Test
    void aFolderIsReadInOrderWithItsOwnVariables() {
        project.write("site/10-first.ini", "[web]\nw1 x=1 ansible_connection=local")
                .write("site/20/second.yml", "db: {hosts: {d1: , w1: {x: 2}}}")
                .write("site/README.md", "not an inventory")
                .write("site/10-first.ini~", "old")
                .write("site/.hidden", "hidden")
                .write("site/group_vars/web.yml", "y: 3")
                .play("""
                        - hosts: w1
                          gather_facts: false
                          tasks:
                          - assert:
                              that:
                              - groups.all == ['n1', 'n2', 'n3', 'w1', 'd1']
                              - x == 2 and y == 3
                              - inventory_file == out ~ '/site/10-first.ini'
                              - hostvars.d1.inventory_dir == out ~ '/site/20'
                              - ansible_inventory_sources == [out ~ '/hosts', out ~ '/site']
                        """, "-i", folder + "/site")
                .exited(0);
    }

    @Test
    void aScriptWithMetaIsAskedOnce() {
        Inventory inventory = script("""
                [ "$1" = --list ] && echo '{"web": {"hosts": ["a"], "vars": {"t": "{{ 1 }}", "u": {"__ansible_unsafe": "{{ 1 }}"}},
                  "children": ["db"]}, "db": ["b"], "_meta": {"hostvars": {"a": {"x": 1}, "unlisted": {}}}}'
                """);
        assertThat(inventory.hostsIn("all")).containsExactly("a", "b");
        assertThat(inventory.hostsIn("web")).containsExactly("a", "b");
        assertThat(inventory.hostsIn("ungrouped")).isEmpty();
        assertThat(inventory.hostVariables("a")).containsEntry("x", Value.of(1));
        assertThat(inventory.groupVariables("web").get("t")).isInstanceOf(Value.Template.class);
        assertThat(inventory.groupVariables("web")).containsEntry("u", Value.of("{{ 1 }}"));
    }

    @Test
    void aScriptWithoutMetaIsAskedForEachHost() {
        Inventory inventory =
                script("case $* in --list) echo '{\"g\": [\"a\", \"b\"]}';; '--host a') echo '{\"x\": 1}';; esac");
        assertThat(inventory.hostVariables("a")).containsEntry("x", Value.of(1));
        assertThat(inventory.hostVariables("b")).doesNotContainKey("x");
    }

    @Test
    void anExecutableIniFileIsNotRun() {
        project.program("chmod", "+x", "hosts");
        assertThat(load("hosts").hostsIn("nodes")).hasSize(3);
    }

    @Test
    void saysWhatIsWrongWithASource() {
        assertThatThrownBy(() -> script("exit 3")).hasMessageContaining("failed on '--list' with exit status 3");
        assertThatThrownBy(() -> script("echo hunter2"))
                .hasMessageContaining("not JSON")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> script("echo '{\"g\": {\"hosts\": \"a\"}}'"))
                .hasMessageContaining("'g.hosts' must be a list");
        assertThatThrownBy(() -> script("echo '{\"g\": [\"-x\"]}'")).hasMessageContaining("not a host name");
        project.write("still.sh", "#!/bin/sh\necho '{}'").write("aws.yml", "plugin: amazon.aws.aws_ec2\nregions: [a]");
        assertThatThrownBy(() -> load("still.sh")).hasMessageContaining("chmod +x");
        assertThatThrownBy(() -> load("aws.yml")).hasMessageContainingAll("aws.yml:1:9", "plugin 'amazon.aws.aws_ec2'");
        project.write("loop/hosts", "a").program("ln", "-s", ".", "loop/again");
        assertThatThrownBy(() -> load("loop")).hasMessageContaining("link lead back");
    }

    private Inventory script(String body) {
        project.write("script", "#!/bin/sh\n" + body).program("chmod", "+x", "script");
        return load("script");
    }

    private Inventory load(String name) {
        return InventorySources.load(List.of(project.path(name).toString()), new Documents((origin, problem) -> {}))
                .builder()
                .build();
    }
}
