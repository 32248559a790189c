package hpcplay.lab.distributions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What site.yml plans for Slurm and the services beneath it, on the systems that the lab has no image of. */
@Tag("lab")
@Tag("slow")
class SlurmPlansIT {
    private static final String SLURM_CONF = "/etc/slurm/slurm.conf";
    private static final String CGROUP_CONF = "/etc/slurm/cgroup.conf";
    private static final String ROTATION = "/etc/logrotate.d/hpcplay-slurm";

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ALMA_8")
    void everyPackageIsInTheSystemsRepositories(Posed system) {
        DryRun plan = system.plan();
        for (String host : PosingLab.HOSTS) {
            assertThat(plan.packages(host))
                    .isNotEmpty()
                    .allSatisfy((name, version) -> assertThat(version).as(name).matches("\\d.*"));
        }
        assertThat(plan.output().split("\n\n", -1))
                .filteredOn(task -> task.startsWith("TASK [packages : Install"))
                .noneMatch(task -> task.contains("may change"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RHEL_8    | slurm slurm-slurmctld slurm-slurmdbd mariadb-server | slurm slurm-slurmd cronie-anacron
            RHEL_9    | slurm slurm-slurmctld slurm-slurmdbd mariadb-server | slurm slurm-slurmd
            ROCKY_9   | slurm-ohpc slurm-slurmctld-ohpc slurm-slurmdbd-ohpc | slurm-ohpc slurm-slurmd-ohpc
            ALMA_8    | slurm-ohpc slurm-slurmctld-ohpc slurm-slurmdbd-ohpc | slurm-ohpc slurm-slurmd-ohpc
            SLES_15   | slurm slurm-munge slurm-slurmdbd mariadb            | slurm slurm-munge slurm-node dbus-1
            UBUNTU_22 | slurm-client slurmctld slurmdbd mariadb-server      | slurm-client slurmd
            UBUNTU_24 | slurm-client slurmctld slurmdbd mariadb-server      | slurm-client slurmd
            """)
    void packages(Posed system, String onHead, String onNode) {
        DryRun plan = system.plan();
        assertThat(plan.packages("head"))
                .containsKeys(onHead.split(" "))
                .containsKeys("munge", "chrony", "logrotate", "msmtp");
        assertThat(plan.packages("node"))
                .containsKeys(onNode.split(" "))
                .containsKeys("munge", "chrony", "logrotate")
                .doesNotContainKeys("slurmctld", "slurm-slurmctld", "slurm-slurmctld-ohpc", "msmtp");
    }

    @ParameterizedTest
    @CsvSource({
        "RHEL_8, crond",
        "RHEL_9, logrotate.timer",
        "ROCKY_9, logrotate.timer",
        "ALMA_8, crond",
        "SLES_15, logrotate.timer",
        "UBUNTU_22, logrotate.timer",
        "UBUNTU_24, logrotate.timer"
    })
    void services(Posed system, String rotation) {
        DryRun plan = system.plan();
        assertThat(plan.services("head")).contains("munge", "mariadb", "slurmdbd", "slurmctld", rotation);
        assertThat(plan.services("node")).contains("munge", "slurmd", rotation).doesNotContain("slurmctld");
    }

    @ParameterizedTest
    @CsvSource({
        "RHEL_8, /etc/chrony/cluster.conf, /etc/my.cnf.d/x-hpcplay.cnf",
        "RHEL_9, /etc/chrony/cluster.conf, /etc/my.cnf.d/x-hpcplay.cnf",
        "SLES_15, /etc/chrony.d/cluster.conf, /etc/my.cnf.d/x-hpcplay.cnf",
        "UBUNTU_22, /etc/chrony/conf.d/cluster.conf, /etc/mysql/mariadb.conf.d/90-hpcplay.cnf",
        "UBUNTU_24, /etc/chrony/conf.d/cluster.conf, /etc/mysql/mariadb.conf.d/90-hpcplay.cnf"
    })
    void paths(Posed system, String chrony, String mariadb) {
        DryRun plan = system.plan();
        assertThat(plan.added("node", chrony)).contains("server 198.18.0.11 iburst prefer");
        assertThat(plan.added("node", "/etc/chrony.conf"))
                .isEqualTo(system.name().startsWith("RHEL") ? List.of("include " + chrony) : List.of());
        assertThat(plan.services("node")).contains(system.isUbuntu() ? "chrony" : "chronyd");
        List<String> server = plan.added("head", mariadb);
        assertThat(server).contains("innodb_lock_wait_timeout = 900");
        assertThat(server.contains("pid_file = /run/mysql/mysqld.pid")).isEqualTo(system == Posed.SLES_15);
    }

    @ParameterizedTest
    @CsvSource({
        "RHEL_8, 20.11.9, offers",
        "RHEL_9, 22.05.11, offers",
        "ROCKY_9, 23.11.6, offers",
        "ALMA_8, 23.11.4, assumed",
        "SLES_15, 23.02.5, offers",
        "UBUNTU_22, 21.08.5, offers",
        "UBUNTU_24, 23.11.4, offers"
    })
    void theVersionIsKnownBeforeSlurmIsInstalled(Posed system, String version, String how) {
        assertThat(system.plan().output()).containsPattern("This plan is for version " + version + ", .*" + how);
    }

    /** Ubuntu 22.04 and Rocky are left out: they confine nothing until their reboot. */
    @ParameterizedTest
    @CsvSource({
        "RHEL_8, true, true",
        "RHEL_9, false, false",
        "ALMA_8, false, false",
        "SLES_15, true, false",
        "UBUNTU_24, false, false"
    })
    void slurmKeysFollowTheVersionAndTheCgroups(Posed system, boolean automount, boolean deviceList) {
        DryRun plan = system.plan();
        assertThat(plan.added("node", SLURM_CONF))
                .contains("ProctrackType=proctrack/cgroup", "TaskPlugin=task/cgroup,task/affinity")
                .contains("JobAcctGatherType=jobacct_gather/cgroup", "SelectType=select/cons_tres")
                .contains("AccountingStorageHost=head", "MailProg=/usr/local/sbin/slurm-mail");
        List<String> cgroups = plan.added("node", CGROUP_CONF);
        assertThat(cgroups).contains("ConstrainRAMSpace=yes").noneMatch(line -> line.startsWith("CgroupPlugin"));
        assertThat(cgroups.contains("CgroupAutomount=yes")).isEqualTo(automount);
        assertThat(cgroups.stream().anyMatch(line -> line.startsWith("AllowedDevicesFile=")))
                .isEqualTo(deviceList);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RHEL_8    | ''
            RHEL_9    | ''
            ALMA_8    | ''
            UBUNTU_24 | ''
            SLES_15   | swapaccount=1
            ROCKY_9   | systemd.unified_cgroup_hierarchy=1 systemd.legacy_systemd_cgroup_controller=0 cgroup_no_v1=all
            UBUNTU_22 | systemd.unified_cgroup_hierarchy=0 systemd.legacy_systemd_cgroup_controller=1 cgroup_enable=memory swapaccount=1
            """)
    void kernelArguments(Posed system, String arguments) {
        DryRun plan = system.plan();
        List<String> planned = String.join(" ", plan.notes("node", "kernel arguments"))
                .lines()
                .flatMap(line -> List.of(line.split("[ ,]+")).stream())
                .filter(word -> word.matches(".*(cgroup|swapaccount).*=.*"))
                .toList();
        assertThat(String.join(" ", planned)).isEqualTo(arguments);
        assertThat(plan.notes("head", "kernel arguments")).isEmpty();
    }

    @Test
    void ubuntu22RunsUnconfinedUntilItsRebootIntoCgroupV1() {
        DryRun plan = Posed.UBUNTU_22.plan();
        assertThat(plan.added("node", SLURM_CONF)).contains("ProctrackType=proctrack/linuxproc");
        assertThat(plan.added("node", CGROUP_CONF)).contains("CgroupPlugin=cgroup/v1");
        assertThat(plan.output()).contains("need a reboot of node", "Slurm 21.08.5 has no plugin");
    }

    @Test
    void repositoriesAreSwitchedOnOnlyWhereTheyAreOff() {
        assertThat(PosingLab.shared().plan("rhel 8.8", "").commands("node"))
                .contains("subscription-manager repos --enable=codeready-builder-for-rhel-8-x86_64-rpms");
        assertThat(Posed.RHEL_9.plan().diffs("node"))
                .noneMatch(line -> line.matches(".*(subscription-manager|epel|(redhat|OpenHPC)\\.repo).*"));

        DryRun rocky = Posed.ROCKY_9.plan();
        assertThat(rocky.added("node", "/etc/yum.repos.d/rocky.repo")).containsExactly("enabled=1");
        assertThat(rocky.added("node", "/etc/yum.repos.d/epel.repo")).containsExactly("exclude=slurm*");

        assertThat(Posed.ALMA_8.plan().packages("node").keySet())
                .contains("epel-release")
                .anyMatch(name -> name.contains("ohpc-release"));
    }

    @Test
    void slesGetsTheModulesThatEachNodeNeedsInTheirOrder() {
        DryRun plan = Posed.SLES_15.plan();
        assertThat(modules(plan, "node"))
                .startsWith(
                        "sle-module-desktop-applications",
                        "sle-module-development-tools",
                        "sle-module-web-scripting",
                        "sle-module-hpc")
                .doesNotContain("PackageHub");
        assertThat(modules(plan, "head")).contains("PackageHub");
    }

    @ParameterizedTest
    @CsvSource({"RHEL_8, mariadb:10.11", "ALMA_8, mariadb:10.5", "RHEL_9, ''"})
    void release8GetsAMariaDbWhoseRootIsClosed(Posed system, String stream) {
        assertThat(system.plan().commands("head").stream().filter(command -> command.contains("mariadb:")))
                .isEqualTo(stream.isEmpty() ? List.of() : List.of("dnf --assumeyes module enable " + stream));
    }

    @Test
    void logsAreRotatedWhereNoPackageSeesToIt() {
        assertThat(Posed.RHEL_9.plan().added("node", ROTATION)).isEmpty();
        assertThat(Posed.SLES_15.plan().added("node", ROTATION))
                .contains("\"/var/log/slurm/slurmd.log\" {", "    pkill -USR2 -x slurmd 2>/dev/null || true");
        assertThat(Posed.ROCKY_9.plan().added("head", ROTATION)).contains("\"/srv/slurm.logs/slurmdbd.log\" {");
    }

    @Test
    void logsOutsideVarLogGetTheirLabel() {
        assertThat(Posed.ROCKY_9.plan().diffs("node"))
                .anyMatch(line -> line.contains("/srv/slurm[.]logs(/.*)?") && line.contains("var_log_t"));
        assertThat(Posed.RHEL_9.plan().output()).doesNotContain("var_log_t");
    }

    private static List<String> modules(DryRun plan, String host) {
        return plan.commands(host).stream()
                .filter(command -> command.matches("SUSEConnect --product \\S+/15\\.5/\\w+"))
                .map(command -> command.split("[ /]", -1)[2])
                .toList();
    }
}
