package hpcplay.manual;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples that need nothing but a temporary folder. */
class LocalExamplesTest {
    private Project project;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        project = new Project(folder);
    }

    @Test
    void mustache(@Example(page = "templates.md", has = "{{#nodes}}") String template) {
        project.write("slurm.conf.mustache", template)
                .write("group_vars/all.yml", "{cluster_name: lab, nodes: [{name: a, gres: 'gpu:2'}, {name: b}]}")
                .tasks("- template: {src: slurm.conf.mustache, dest: '{{ out }}/slurm.conf'}")
                .exited(0);
        assertThat(project.read("slurm.conf")).isEqualTo("ClusterName=lab\nNodeName=a Gres=gpu:2\nNodeName=b\n");
    }

    @Test
    void aGeneratedPasswordAndItsHash(@Example(page = "templates.md", has = "db_hash") String variables) {
        project.write("group_vars/all.yml", variables)
                .tasks("- copy: {content: '{{ db_password }} {{ db_hash }}', dest: '{{ out }}/both'}")
                .exited(0);
        assertThat(project.read("both"))
                .startsWith(project.read("credentials/db").strip())
                .matches("\\p{Alnum}{24} \\$6\\$rounds=656000\\$fixedsalt\\$.{86}");
    }

    @Test
    void aBarrierForbidsTheRollback(@Example(page = "history.md", has = "rollback_barrier") String task) {
        project.tasks(task + "- copy: {content: new, dest: '{{ out }}/file'}", "-e", "{upgrading: true}")
                .exited(0);
        assertThat(project.records("rollback", "last", "--yes").all()).contains("The database is converted");
        assertThat(project.read("file")).isEqualTo("new");
    }
}
