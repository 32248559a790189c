package hpcplay.lab.distributions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What site.yml plans for the firewall, shares, logins, software, GPUs and monitoring, on systems that the lab poses as. */
@Tag("lab")
class FeaturePlansIT {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RHEL_8    | firewalld nfs-utils tar Lmod openmpi-devel golang-github-prometheus | nfs-utils slurm-pam_slurm pmix-devel ucx-ib crun golang-github-prometheus-node-exporter
            RHEL_9    | firewalld nfs-utils tar Lmod openmpi-devel golang-github-prometheus | nfs-utils slurm-pam_slurm pmix-devel ucx-ib crun node-exporter
            ROCKY_9   | lmod-ohpc openmpi-devel                                             | lmod-ohpc openmpi slurm-pam_slurm-ohpc
            SLES_15   | firewalld nfs-kernel-server lua-lmod openmpi4-devel golang-github-prometheus-prometheus | nfs-client slurm-pam_slurm openmpi4 podman golang-github-prometheus-node_exporter
            UBUNTU_22 | ufw nfs-kernel-server lmod libopenmpi-dev prometheus                | nfs-common libpam-slurm-adopt libpmix-dev podman prometheus-node-exporter
            UBUNTU_24 | ufw nfs-kernel-server lmod libopenmpi-dev prometheus                | nfs-common libpam-slurm-adopt passt podman prometheus-node-exporter
            """)
    void packages(Posed system, String onHead, String onNode) {
        assertThat(system.plan().packages("head")).containsKeys(onHead.split(" "));
        assertThat(system.plan().packages("node")).containsKeys(onNode.split(" "));
    }

    @ParameterizedTest
    @CsvSource({
        "RHEL_8, prometheus-node-exporter, /etc/default",
        "RHEL_9, prometheus-node-exporter, /etc/default",
        "SLES_15, prometheus-node_exporter, /etc/sysconfig",
        "UBUNTU_22, prometheus-node-exporter, /etc/default",
        "UBUNTU_24, prometheus-node-exporter, /etc/default"
    })
    void servicesAndTheirArguments(Posed system, String exporter, String folder) {
        DryRun plan = system.plan();
        assertThat(plan.services("head")).contains("nfs-server", "prometheus", exporter);
        assertThat(plan.services("node")).contains("hpcplay-shares", "hpcplay-nvidia-cdi", exporter);
        assertThat(plan.added("head", folder + "/prometheus")).anyMatch(line -> line.contains(":9090"));
        assertThat(plan.added("node", folder + "/" + exporter)).anyMatch(line -> line.endsWith(":9100\""));
    }

    @ParameterizedTest
    @EnumSource
    void slurmKeys(Posed system) {
        assertThat(system.plan().added("head", "/etc/slurm/slurm.conf"))
                .contains(
                        "MpiDefault=pmix",
                        "PrologFlags=Contain",
                        "SrunPortRange=60001-63000",
                        "TaskProlog=/etc/slurm/job-hooks",
                        "HealthCheckProgram=/etc/slurm/health-check");
    }

    @ParameterizedTest
    @EnumSource(names = {"RHEL_8", "SLES_15"})
    void aRoutersRulesSuitTheOldFirewalld(Posed system) {
        assertThat(String.join("\n", system.plan().added("head", "/etc/firewalld/policies/hpcplay-routed.xml")))
                .contains("<source ipset=", "<destination address=")
                .doesNotContain("<destination ipset=");
    }

    @ParameterizedTest
    @CsvSource({
        "RHEL_8, session include hpcplay-sshd-session, ' user notingroup wheel'",
        "SLES_15, session include hpcplay-sshd-session, ''",
        "UBUNTU_24, @include hpcplay-sshd-session, ' user notingroup sudo'"
    })
    void sshdComesUnderSlurm(Posed system, String include, String administrators) {
        assertThat(system.plan().added("node", "/etc/pam.d/sshd"))
                .contains(include)
                .anyMatch(line -> line.endsWith("notin root:admin" + administrators + " # slurm_restrict_ssh"));
    }

    @ParameterizedTest
    @CsvSource({
        "RHEL_9, /usr/share/lmod/lmod, /etc/profile.d/z-modulefiles.csh",
        "ROCKY_9, /opt/ohpc/admin/lmod/lmod, /etc/profile.d/z-modulefiles.csh",
        "SLES_15, /usr/share/lmod/lmod, /etc/profile.d/z-modulefiles.csh",
        "UBUNTU_22, /usr/share/lmod/lmod, /etc/csh/cshrc.d/lmod.csh"
    })
    void shellsFindLmod(Posed system, String home, String cshFile) {
        for (String file : List.of("/etc/profile.d/z-modulefiles.sh", cshFile)) {
            assertThat(String.join("\n", system.plan().added("node", file)))
                    .contains(home + "/init/", "/opt/modulefiles");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "RHEL_8, /etc/openmpi-x86_64, /usr/lib64/openmpi/bin, /usr/lib64/openmpi/lib",
        "SLES_15, /etc, /usr/lib64/mpi/gcc/openmpi4/bin, /usr/lib64/mpi/gcc/openmpi4/lib64"
    })
    void openMpiComesOntoTheSearchPaths(Posed system, String settings, String programs, String libraries) {
        DryRun plan = system.plan();
        assertThat(plan.output()).contains(settings + "/openmpi-mca-params.conf");
        assertThat(plan.added("node", "/etc/profile.d/openmpi.sh"))
                .anyMatch(line -> line.contains("$PATH:" + programs));
        assertThat(plan.added("node", "/etc/ld.so.conf.d/openmpi.conf")).contains(libraries);
    }

    @ParameterizedTest
    @CsvSource({"RHEL_8, true, true", "SLES_15, false, false", "UBUNTU_22, true, false"})
    void podmanDoesWithoutCgroupsOnlyUnderCrun(Posed system, boolean disabled, boolean named) {
        List<String> settings = system.plan().added("node", "/etc/containers/containers.conf.d/50-slurm.conf");
        assertThat(settings).contains("cgroup_manager = \"cgroupfs\"");
        assertThat(settings.contains("cgroups = \"disabled\"")).isEqualTo(disabled);
        assertThat(settings.contains("runtime = \"crun\"")).isEqualTo(named);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RHEL_9    | nvidia-driver-cuda kmod-nvidia-open-dkms kernel-headers | /etc/yum.repos.d/hpcplay-nvidia.repo        | dracut --force --regenerate-all
            SLES_15   | nvidia-open kernel-default-devel                        | /etc/zypp/repos.d/hpcplay-nvidia.repo       | dracut --force --regenerate-all
            UBUNTU_24 | nvidia-headless-580-server linux-headers-generic        | /etc/apt/sources.list.d/hpcplay-nvidia.list | update-initramfs -u -k all
            """)
    void theNvidiaDriver(Posed system, String packages, String source, String rebuild) {
        DryRun plan = system.plan();
        assertThat(plan.packages("node")).containsKeys(packages.split(" ")).containsKey("nvidia-container-toolkit");
        assertThat(plan.added("node", source)).anyMatch(line -> line.contains("file:/"));
        assertThat(plan.commands("node")).contains(rebuild);
        assertThat(plan.commands("node").contains("dnf --assumeyes module enable nvidia-driver:open-dkms"))
                .isEqualTo(system == Posed.RHEL_9);
    }

    @ParameterizedTest
    @EnumSource(names = {"RHEL_8", "RHEL_9"})
    void selinuxLetsSshdReadKeysAndContainersRun(Posed system) {
        DryRun plan = system.plan();
        assertThat(plan.notes("head", "SELinux boolean use_nfs_home_dirs")).isEmpty();
        for (String name : List.of("use_nfs_home_dirs", "virt_use_nfs", "container_use_devices"))
            assertThat(plan.notes("node", "SELinux boolean " + name)).containsExactly("on, for good");
        for (String homes : List.of("/srv/people", "/var/local/home")) {
            assertThat(plan.notes("node", "SELinux rule " + homes + "/[^/]+/[.]ssh(/.*)?"))
                    .containsExactly("no rule -> ssh_home_t");
        }
        assertThat(plan.notes("node", "SELinux rule /var/lib/user-containers(/.*)?"))
                .containsExactly("no rule -> container_file_t");
        assertThat(plan.output()).contains("SELinux is enforcing on node");
    }
}
