package hpcplay.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CollectionsTest {
    private static final String SAY = "- debug: {msg: 'from %s'}\n";

    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void install() {
        project = new Project(folder)
                .write("far/ansible_collections/site/hpc/roles/motd/tasks/main.yml", SAY.formatted("far"))
                .write("far/ansible_collections/site/hpc/playbooks/up.yml", playOf("motd"));
    }

    @Test
    void aCollectionsPlaybookRunsByNameAndFindsItsRolesByShortName() {
        assertThat(run("ANSIBLE_COLLECTIONS_PATH", "far", "site.hpc.up")
                        .exited(0)
                        .out())
                .contains("TASK [site.hpc.motd : debug]", "from far");
    }

    @Test
    void theCollectionBesideThePlaybookHidesOthersOfItsName() {
        project.write("site.yml", playOf("site.hpc.motd"));
        assertThat(site("ANSIBLE_COLLECTIONS_PATH", "far/ansible_collections")
                        .exited(0)
                        .out())
                .contains("from far");

        project.write("collections/ansible_collections/site/hpc/roles/other/tasks/main.yml", "");
        assertThat(site("ANSIBLE_COLLECTIONS_PATH", "far").exited(4).err()).contains("site.yml:1:", "does not have it");
    }

    @Test
    void aCollectionThatIsMissingIsNamed() {
        assertThat(project.play(playOf("site.gone.motd")).exited(4).err())
                .contains("install site.gone in 'collections'");
    }

    @Test
    void theUsualFoldersAreSearchedButNeverReplaceABundledRole() {
        project.write("home/.ansible/roles/motd/tasks/main.yml", SAY.formatted("home"))
                .write("home/.ansible/roles/munge/tasks/main.yml", SAY.formatted("home"))
                .write("home/.ansible/collections/ansible_collections/a/b/roles/c/tasks/main.yml", SAY.formatted("a.b"))
                .write("site.yml", playOf("motd, a.b.c"));
        assertThat(site("HOME", "home").exited(0).out()).contains("from home", "from a.b");

        project.write("site.yml", playOf("munge"));
        Project.Ran listed = run("HOME", "home", project.path("site.yml").toString(), "--list-tasks")
                .exited(0);
        assertThat(listed.out()).contains("munge : ").doesNotContain("munge : debug");
        assertThat(listed.err()).contains("this is hpcplay's role 'munge'", ".ansible/roles/munge");
    }

    private static String playOf(String roles) {
        return "- {hosts: localhost, gather_facts: false, roles: [" + roles + "]}\n";
    }

    private Project.Ran site(String variable, String place) {
        return run(variable, place, project.path("site.yml").toString());
    }

    private Project.Ran run(String variable, String place, String... words) {
        return Project.hpcplay(Map.of(variable, project.path(place).toString()), words);
    }
}
