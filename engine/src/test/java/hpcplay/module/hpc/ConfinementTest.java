package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfinementTest {
    private static final List<String> LIMITS = List.of(
            "ConstrainCores=yes",
            "ConstrainRAMSpace=yes",
            "AllowedRAMSpace=100",
            "MaxRAMPercent=100",
            "ConstrainSwapSpace=yes",
            "AllowedSwapSpace=0",
            "MaxSwapPercent=100",
            "ConstrainDevices=yes");

    @ParameterizedTest
    @ValueSource(strings = {"22.05.8", "23.11.4", "24.11.5"})
    void version2NeedsNoKernelArgumentsFrom2205(String slurm) {
        assertThat(Server.number(1).slurm(slurm).node().confinement()).isEqualTo(new Confinement(2, "", List.of()));
    }

    @Test
    void slurmWithoutThePluginForVersion2MustBootVersion1() {
        Server old = Server.number(1).slurm("21.08.5");
        Server builtWithout = Server.number(1).printing("cgroup plugins", "/usr/lib64/slurm/cgroup_v1.so");
        for (Server server : List.of(old, builtWithout)) {
            Confinement confinement = server.node().confinement();
            assertThat(confinement.possible()).isFalse();
            assertThat(confinement.kernelArguments())
                    .containsExactly(
                            "systemd.unified_cgroup_hierarchy=0", "systemd.legacy_systemd_cgroup_controller=1",
                            "cgroup_enable=memory", "swapaccount=1");
        }
    }

    @Test
    void version1GetsMemoryAccounting() {
        List<String> arguments = List.of("cgroup_enable=memory", "swapaccount=1");
        assertThat(Server.number(1).wholeCgroupVersion1().node().confinement())
                .isEqualTo(new Confinement(1, "", arguments));
        assertThat(Server.number(1)
                        .cgroupVersion1("cpuset", "devices", "freezer")
                        .node()
                        .confinement())
                .isEqualTo(new Confinement(1, "it has no cgroup controller for memory", arguments));
    }

    @Test
    void aKernelBuiltWithoutVersion1ControllersIsMovedToVersion2() {
        Server server = Server.number(1).cgroupVersion1("devices", "freezer");
        assertThat(server.node().confinement().kernelArguments()).contains("systemd.unified_cgroup_hierarchy=1");
        assertThat(server.slurm("21.08.5").node().confinement().kernelArguments())
                .containsExactly("cgroup_enable=memory", "swapaccount=1");
    }

    @Test
    void aMixtureIsMovedToVersion2() {
        Server mixed = Server.number(1).printing("cgroup membership", "1:net_cls:/\n0::/init.scope");
        assertThat(mixed.node().confinement().kernelArguments())
                .containsExactly(
                        "systemd.unified_cgroup_hierarchy=1",
                        "systemd.legacy_systemd_cgroup_controller=0",
                        "cgroup_no_v1=all");
    }

    @Test
    void withoutGrubTheOperatorIsToldWhatToAdd() {
        Confinement board = Server.number(1)
                .printing("cgroup controllers", "cpuset cpu io pids")
                .printing("grub", "")
                .node()
                .confinement();
        assertThat(board.kernelArguments()).isEmpty();
        assertThat(board.obstacle()).contains("no GRUB, so add cgroup_enable=memory swapaccount=1");
    }

    @Test
    void noKernelArgumentsForAContainerOrWhenConfinementIsOff() {
        Server container = Server.number(1).slurm("21.08.5").container();
        Server off = Server.number(1).slurm("21.08.5").given("slurm_confinement", false);
        assertThat(container.node().confinement().kernelArguments()).isEmpty();
        assertThat(off.node().confinement().kernelArguments()).isEmpty();
    }

    @Test
    void aContainerWithControllersIsTrustedOnlyOnRequest() {
        Server container = Server.number(1).printing("container", "yes");
        assertThat(container.node().confinement().possible()).isFalse();
        assertThat(container
                        .given("slurm_confinement", true)
                        .node()
                        .confinement()
                        .possible())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "20.11.9, 1, true, true",
        "21.08.8, 1, true, true",
        "22.05.0, 1, true, false",
        "23.02.8, 1, true, false",
        "23.11.0, 1, false, false",
        "22.05.0, 2, false, false",
        "24.11.5, 2, false, false"
    })
    void cgroupConfHasOnlyTheKeysThatTheVersionReads(
            String slurm, int cgroups, boolean automount, boolean devicesFile) {
        Server server = Server.number(1).slurm(slurm);
        if (cgroups == 1) server.wholeCgroupVersion1();
        List<String> expected = new ArrayList<>(LIMITS);
        if (automount) expected.add(0, "CgroupAutomount=yes");
        if (devicesFile) expected.add("AllowedDevicesFile=/etc/slurm/cgroup_allowed_devices_file.conf");
        assertThat(Site.of(server).render("cgroup.conf.j2", server)).isEqualTo(expected);
    }

    @Test
    void cgroupConfFollowsTheVariables() {
        Server server = Server.number(1);
        Site site = Site.of(server).setting("{slurm_cgroup_constrain_swap: 'no', slurm_cgroup_max_ram_percent: 97.5}");
        assertThat(site.render("cgroup.conf.j2", server)).contains("ConstrainSwapSpace=no", "MaxRAMPercent=97.5");
        assertThat(site.render("cgroup_allowed_devices_file.conf.j2", server)).contains("/dev/null", "/dev/pts/*");
    }

    @ParameterizedTest
    @CsvSource({
        "20.11.9, ''",
        "21.08.0, CgroupPlugin=cgroup/v1",
        "23.11.9, CgroupPlugin=cgroup/v1",
        "24.05.0, CgroupPlugin=disabled"
    })
    void whereNoWorkerCanConfineSlurmRunsWithoutAndSaysSo(String slurm, String cgroupConf) {
        Server first = Server.number(1).slurm(slurm).container();
        Site site = Site.of(first, Server.number(2).slurm(slurm).container());
        assertThat(String.join("\n", site.render("cgroup.conf.j2", first))).isEqualTo(cgroupConf);
        assertThat(site.slurmConf())
                .contains("ProctrackType=proctrack/linuxproc")
                .noneMatch(line -> line.contains("cgroup"));
        assertThat(site.plan().get("kept_out")).isEqualTo(Value.Dict.EMPTY);
        assertThat(site.notes()).singleElement().asString().contains("NOT confined", "node[01-02] (it is a container)");
    }

    @Test
    void oneIncapableWorkerIsKeptOutAndTheRestConfine() {
        Site site = Site.of(
                Server.number(1), Server.number(2).container(), Server.number(3).wholeCgroupVersion1());
        assertThat(site.slurmConf()).contains("ProctrackType=proctrack/cgroup", "TaskPlugin=task/cgroup,task/affinity");
        assertThat(site.plan().get("kept_out")).isEqualTo(Values.from(Map.of("node02", "cannot confine jobs")));
        assertThat(site.notes())
                .singleElement()
                .asString()
                .contains("Kept out of service", "node02 (it is a container)");
    }

    @Test
    void reachingOnlyTheIncapableWorkerDoesNotTurnConfinementOff() {
        Server[] servers = {Server.number(1).container(), Server.number(2)};
        assertThat(Site.of(servers)
                        .after(Site.of(servers))
                        .notReaching("node02")
                        .plan()
                        .flag("confined"))
                .isTrue();
    }

    @Test
    void aHeadThatRunsNoJobsHasNoSay() {
        Site site = Site.of(Server.number(1), Server.number(2).container()).group("workers", "node02");
        assertThat(site.plan().flag("confined")).isFalse();
    }

    @Test
    void theOperatorCanTurnItOffOrInsist() {
        assertThat(Site.ofThree().setting("slurm_confinement: false").notes())
                .singleElement()
                .asString()
                .contains("NOT confined");
        assertThatThrownBy(Site.of(Server.number(1).container()).setting("slurm_confinement: true")::plan)
                .hasMessageContaining("no worker can confine jobs: node01");
        Site awaitingReboot = Site.of(Server.number(1).slurm("21.08.5")).setting("slurm_confinement: true");
        assertThat(new Fields("", awaitingReboot.plan().get("kept_out")).names())
                .containsExactly("node01");
    }
}
