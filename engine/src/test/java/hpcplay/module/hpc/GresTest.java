package hpcplay.module.hpc;

import static hpcplay.module.hpc.GpuReports.cards;
import static hpcplay.module.hpc.GpuReports.pascal;
import static hpcplay.module.hpc.GpuReports.saying;
import static hpcplay.module.hpc.GpuReports.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.source.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class GresTest {
    private static Server declaring(Server server, String yaml) {
        return server.given("slurm_gres", Yaml.parseData(yaml, "slurm_gres"));
    }

    private static Server twoPascals(int number) {
        return with(number, pascal(0), pascal(1));
    }

    private static Server busy(Server server) {
        return server.printing("job steps", "/proc/4242/cmdline");
    }

    private static List<String> keptOut(Site site) {
        return new Fields("", site.plan().get("kept_out")).names();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ~                                          | gpu:pascal:2            | Name=gpu Type=pascal File=/dev/nvidia1
            GPU:p40:1                                  | gpu:p40:1               | Name=gpu Type=p40 File=/dev/nvidia0
            gpu:a:1, gpu:b:2                           | gpu:a:1,gpu:b:2         | Name=gpu Type=b File=/dev/nvidia2
            gpu:3                                      | gpu:3                   | Name=gpu File=/dev/nvidia2
            {type: a, count: "2"}                      | gpu:a:2                 | Name=gpu Type=a File=/dev/nvidia1
            [{type: a, file: "/dev/nvidia[0-1,3]"}]    | gpu:a:3                 | Name=gpu Type=a File=/dev/nvidia3
            [{file: [/dev/nvidia2], cores: 8-15}]      | gpu:1                   | Name=gpu File=/dev/nvidia2 Cores=8-15
            [auto, "shard:8"]                          | gpu:pascal:2,shard:8    | Name=shard Count=8
            [{name: scratch, count: 2k}]               | scratch:2048            | Name=scratch Count=2048
            """)
    void readsWhatPeopleWrite(String yaml, String summary, String lastLine) {
        Node node = declaring(twoPascals(1), yaml).node();
        assertThat(node.gres().summary()).isEqualTo(summary);
        assertThat(node.gres().lines()).last().isEqualTo(lastLine);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            pascal                                          | 'pascal' is not an entry
            gpu:pascal                                      | 'count' must be a whole number
            gpu:a:0                                         | 'count' must be a whole number
            gpu:a:9G                                        | at most 1024
            [{files: /dev/nvidia0}]                         | did you mean 'file'
            [{type: a b}]                                   | 'type' must be letters
            [{file: nvidia0}]                               | 'file' must be device files
            [{file: "/dev/nvidia[3-0]"}]                    | 'file' must be device files
            [{file: "/dev/nvidia[0-1]", count: 3}]          | the number of files, which is 2
            [{file: /dev/nvidia0}, {file: /dev/nvidia0}]    | names /dev/nvidia0 twice
            gpu:a:1,gpu:1                                   | a type for every gpu
            auto,gpu:1                                      | both 'auto' and GPUs
            shard:4                                         | no GPU to share
            auto,shard:4,mps:100                            | both mps and shard
            [{cores: 0-31}]                                 | those of node01 are 0-15
            gpu:a:6                                         | the device /dev/nvidia[4-5], which it does not have
            """)
    void refusesWhatSlurmdWouldNotStartWith(String yaml, String complaint) {
        assertThatThrownBy(Site.of(declaring(twoPascals(1), yaml))::plan).hasMessageContaining(complaint);
    }

    @Test
    void nodesShareALineOnlyIfTheirResourcesAndFeaturesAreTheSame() {
        Site site = Site.of(
                twoPascals(1),
                twoPascals(2),
                twoPascals(3),
                declaring(twoPascals(4), "[]").printing("architecture", "x86_64"),
                Server.number(5).printing("architecture", "aarch64").given("slurm_features", "big, ssd"));
        assertThat(site.slurmConf("NodeName"))
                .map(line -> line.replaceAll(" (?!Gres|Features)\\S+", ""))
                .containsExactly(
                        "NodeName=node01 Gres=gpu:pascal:2",
                        "NodeName=node[02-03] Gres=gpu:pascal:2",
                        "NodeName=node04 Features=x86_64",
                        "NodeName=node05 Features=aarch64,big,ssd");
        assertThat(site.slurmConf("GresTypes")).containsExactly("GresTypes=gpu");
        assertThat(site.slurmConf("AccountingStorageTRES")).isEmpty();
        assertThatThrownBy(Server.number(1).given("slurm_features", List.of("a b"))::survey)
                .hasMessageContaining("'slurm_features' must be a list of words");
    }

    @Test
    void addsToTheListsThatTheSiteSets() {
        Site site = Site.of(twoPascals(1))
                .group("accounting", "node01")
                .setting("slurm_conf: {grestypes: [mps, gpu], AccountingStorageTRES: license/x}");
        assertThat(site.slurmConf()).contains("GresTypes=mps,gpu", "AccountingStorageTRES=license/x,gres/gpu");
        assertThat(Site.ofThree().setting("slurm_conf: {GresTypes: gpu}").slurmConf())
                .contains("GresTypes=gpu");
    }

    static Stream<Server> losses() {
        return Stream.of(
                with(1, pascal(0)), busy(with(1, pascal(1))), Server.number(1), saying(cards(1, 2, "nvidia"), ""));
    }

    @ParameterizedTest
    @MethodSource("losses")
    void aNodeThatLosesGpusKeepsThemInTheConfigurationAndTakesNoJobs(Server damaged) {
        Site before = Site.of(twoPascals(1));
        Site after = Site.of(damaged).after(before);
        assertThat(after.slurmConf()).isEqualTo(before.slurmConf());
        assertThat(after.plan().get("gres_lines")).isEqualTo(before.plan().get("gres_lines"));
        assertThat(keptOut(after)).containsExactly("node01");
        assertThat(after.notes()).singleElement().asString().contains("of 2 GPUs are missing: node01");
        assertThat(keptOut(Site.of(twoPascals(1)).after(after))).isEmpty();
    }

    @Test
    void aLossIsAcceptedByDeclaringWhatIsLeftOnceNoJobRuns() {
        Site before = Site.of(twoPascals(1));
        Site waiting =
                Site.of(busy(declaring(with(1, pascal(0)), "gpu:pascal:1"))).after(before);
        assertThat(waiting.slurmConf()).isEqualTo(before.slurmConf());
        assertThat(waiting.notes()).singleElement().asString().contains("could end the jobs");
        Site accepted = Site.of(declaring(with(1, pascal(0)), "gpu:pascal:1")).after(waiting);
        assertThat(accepted.slurmConf("NodeName")).singleElement().asString().endsWith("Gres=gpu:pascal:1");
        assertThat(Site.of(with(1, pascal(0))).after(accepted).notes()).isEmpty();
    }

    @Test
    void declaredDevicesThatAreGoneOrStillToComeStopOnlyTheirNode() {
        Site gone = Site.of(declaring(Server.number(1), "gpu:pascal:2"))
                .after(Site.of(declaring(twoPascals(1), "gpu:pascal:2")));
        Site toCome = Site.of(declaring(cards(1, 2, ""), "gpu:pascal:2").given("nvidia_driver", true));
        assertThat(List.of(gone, toCome))
                .allSatisfy(site -> assertThat(keptOut(site)).containsExactly("node01"));
        assertThat(toCome.plan().flag("provisional")).isTrue();
    }

    @Test
    void aNodeThatIsDownKeepsItsGpus() {
        Site all = Site.of(Server.number(1), twoPascals(2));
        assertThat(Site.of(Server.number(1), Server.number(2))
                        .after(all)
                        .notReaching("node02")
                        .slurmConf())
                .isEqualTo(all.slurmConf());
    }

    @Test
    void aRosterFromBeforeResourcesIsReadAndRunningJobsKeepTheirGpus() throws IOException {
        String released =
                "== roster\n" + Files.readString(Path.of("src/test/resources/nvidia/roster-without-gres.json"));
        Site idle =
                Site.of(twoPascals(1), Server.number(2)).notReaching("node02").headHas(released);
        assertThat(idle.slurmConf("NodeName")).hasSize(2).first().asString().endsWith("Gres=gpu:pascal:2");
        assertThat(idle.notes()).anyMatch(note -> note.contains("node01 change from none to gpu:pascal:2"));
        Site inUse = Site.of(busy(twoPascals(1)), Server.number(2)).headHas(released);
        assertThat(inUse.slurmConf()).noneMatch(line -> line.contains("Gres"));
    }
}
