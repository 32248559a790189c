package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.source.SourceFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** A hand-built cluster comes under site.yml, in order, while a job runs. */
@Tag("lab")
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class AdoptionIT {
    private static final String FILES = SlurmLab.FINGERPRINT.replace("/var/lib/slurm", "/var/spool");

    /** Copies of the daemons and a unit of the site's own stand in for a build from source. */
    private static final String FROM_A_SHARE = """
            set -e
            unit=%s; mkdir -p /srv/shared/slurm/sbin
            cp -n /usr/sbin/$unit /srv/shared/slurm/sbin/ || :
            sed 's,/usr/sbin/,/srv/shared/slurm/sbin/,' /lib/systemd/system/$unit.service >/etc/systemd/system/$unit.service
            cp -a /etc/slurm /srv/shared/slurm/etc.$(uname -n); mv -T /srv/shared/slurm/etc.$(uname -n) /srv/shared/slurm/etc || :
            systemctl daemon-reload; systemctl restart $unit""";

    private LiveLab lab;
    private String job;

    @BeforeAll
    void build(@TempDir Path folder) {
        lab = HandBuilt.up("adoption", Cluster.DEBIAN_12, folder);
        lab.settings("lmod_enabled: false");
        job = lab.runOn("node02");
    }

    @AfterAll
    void shutDown() {
        lab.close();
    }

    private List<String> onAll(String script) {
        return HandBuilt.NODES.stream().map(node -> lab.root(node, script)).toList();
    }

    private static String daemonOf(String node) {
        return node.equals(LiveLab.HEAD) ? "slurmctld" : "slurmd";
    }

    @Test
    @Order(1)
    void aSlurmOnAShareIsRefusedUntilTheManualsStepsHaveMovedIt() {
        HandBuilt.NODES.forEach(node -> lab.root(node, FROM_A_SHARE.formatted(daemonOf(node))));
        List<String> before = onAll(FILES);
        assertThat(lab.play("site").exited(2).output())
                .contains("node02 has /srv/shared/slurm/sbin/slurmd, which the packages", "docs/adoption.md");
        assertThat(onAll(FILES)).isEqualTo(before);

        Matcher steps = Pattern.compile("(?s)```sh\nold=\\S+ +unit=\\w+[^\n]*\n(.*?)```")
                .matcher(SourceFiles.read(Path.of("../docs/adoption.md")));
        assertThat(steps.find()).isTrue();
        HandBuilt.NODES.forEach(
                node -> lab.root(node, "set -e; old=/srv/shared/slurm unit=" + daemonOf(node) + "\n" + steps.group(1)));

        assertThat(lab.root("node02", "readlink /proc/$(pgrep -x slurmd)/exe")).startsWith("/usr/sbin/");
        lab.assertTakesJobs("node03");
        lab.assertStillRuns(job);
    }

    @Test
    @Order(2)
    void theRunStopsAndPrintsTheVariablesThatKeepTheSettings() {
        List<String> before = onAll(FILES);

        String output = lab.play("site").exited(2).output();

        assertThat(onAll(FILES)).isEqualTo(before);
        Matcher variables = Pattern.compile("(?s)merged with what it has:\n(.*?)\\s+To go on without")
                .matcher(output);
        assertThat(variables.find()).as(output).isTrue();
        assertThat(variables.group(1)).contains("MaxArraySize", "name: debug").doesNotContain("SlurmctldPort");
        lab.settings("lmod_enabled: false\n" + variables.group(1).stripIndent());
    }

    @Test
    @Order(3)
    void withThoseItKeepsTheKeyTheNameTheIdsTheStateAndTheJob() {
        String kept = "sha256sum /etc/munge/munge.key; id slurm; id munge; sinfo -h -o '%P %l %h %N';"
                + " scontrol show config | grep -iE '^(ClusterName|MaxArraySize|SelectType|SlurmdSpoolDir)'";
        List<String> before = onAll(kept);
        List<String> written = onAll("cat /etc/slurm/slurm.conf");
        List<String> files = onAll(FILES);
        lab.play("site", "--dry-run").succeeded();
        assertThat(onAll(FILES)).isEqualTo(files);

        lab.play("site").succeeded();

        assertThat(onAll(kept)).isEqualTo(before);
        assertThat(onAll("cat /etc/slurm.before-hpcplay/slurm.conf")).isEqualTo(written);
        assertThat(lab.root("node02", "cat /etc/slurm/slurm.conf"))
                .contains("Written by hpcplay", "StateSaveLocation=/var/spool/slurmctld\n");
        lab.play("site").changedNothing();
        lab.assertStillRuns(job);
    }

    @Test
    @Order(4)
    void whatIsKeptOutlivesTheHead() {
        lab.play("backup").succeeded();
        lab.hosts().replace(LiveLab.HEAD);

        lab.play("restore").succeeded();

        assertThat(lab.root(LiveLab.HEAD, "id -u slurm")).isEqualTo("901");
        lab.finish(job, "node02");
    }
}
