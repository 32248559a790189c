package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each fault is planted on a cluster that hpcplay did not build, found, and taken away again. */
@Tag("lab")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DoctorIT {
    private static final String SAVED = "cp -a /etc/slurm /etc/munge /etc/hosts /etc/fstab /root/; ";
    private static final String RESTORED = "; cp -a /root/slurm /root/munge /root/hosts /root/fstab /etc/";

    /** The doctor must print each line of the finding. */
    private record Fault(String node, String plant, String mend, String finding) {
        @Override
        public String toString() {
            return finding.lines().findFirst().orElseThrow();
        }
    }

    private LiveLab lab;

    @BeforeAll
    void build(@TempDir Path folder) {
        lab = HandBuilt.up("doctor", Cluster.DEBIAN_13, folder);
    }

    @AfterAll
    void shutDown() {
        lab.close();
    }

    static Stream<Fault> faults() {
        String newKey = "head -c 64 /dev/urandom >/etc/munge/munge.key";
        String oldKey = "cp -a /root/munge /etc/";
        return Stream.of(
                new Fault("node02", newKey, ":", "munge key on disk: node02"),
                new Fault(
                        "node02",
                        newKey + "; systemctl restart munge; " + oldKey,
                        "systemctl restart munge",
                        "munge key in use: node02"),
                // Containers share one clock. SiteOnVirtualMachinesIT sets a real one.
                new Fault(
                        "node03",
                        standIn("date", "/bin/date -d '+2 minutes' \"$@\""),
                        "rm /usr/local/sbin/date",
                        "clock: node03\ns ahead of that of node01"),
                new Fault(
                        "node02",
                        "sed -i s/5001/7/ /etc/slurm/slurm.conf",
                        ":",
                        "slurm.conf differs: node02\nit has MaxArraySize=7"),
                new Fault(
                        "node03",
                        "echo MaxArraySise=7 >>/etc/slurm/slurm.conf",
                        ":",
                        "slurm.conf is rejected: node03\nno key MaxArraySise"),
                new Fault(
                        "node03",
                        standIn("slurmd", "echo slurm 22.05.8"),
                        "rm /usr/local/sbin/slurmd",
                        "Slurm versions: node03\ncannot work together"),
                new Fault(
                        "node02",
                        "usermod -u 902 slurm",
                        "usermod -u 901 slurm",
                        "user ids: node02\nslurm is 902:901 here and 901:901 on node01"),
                new Fault("node02", "sed -i '1a 127.0.1.1 node02' /etc/hosts", ":", "loopback name: node02"),
                new Fault(
                        "node01",
                        "ip rule add to 198.18.0.13 ipproto 6 dport 6818 prohibit",
                        "ip rule del to 198.18.0.13 ipproto 6 dport 6818 prohibit",
                        "blocked port: node03\n6818, for slurmd, cannot be reached from node01"),
                new Fault(
                        "node01",
                        "scontrol update nodename=node02 state=drain reason='bad fan'; scontrol update nodename=node03 state=down reason=smoke",
                        "scontrol update nodename=node02,node03 state=resume; until [ -z \"$(sinfo -h -d -o %N)\" ]; do sleep 0.2; done",
                        "out of service: node02\nDRAIN (bad fan)\nout of service: node03\n(smoke)"),
                new Fault(
                        "node02",
                        "sed -i s/RealMemory=1000/RealMemory=99999999/ /etc/slurm/nodes.conf",
                        ":",
                        "declared hardware: node02\nRealMemory=99999999"),
                new Fault(
                        "node03",
                        "sed -i s/linuxproc/cgroup/ /etc/slurm/slurm.conf; echo CgroupPlugin=cgroup/v1 >/etc/slurm/cgroup.conf",
                        ":",
                        "cgroups: node03\nthe host runs cgroup v2"),
                new Fault(
                        "node01",
                        "chown root /var/spool/slurmctld /var/log/slurm",
                        "chown slurm /var/spool/slurmctld /var/log/slurm",
                        "owners: node01\ncannot write /var/spool/slurmctld/, /var/log/slurm"),
                new Fault(
                        "node02",
                        "chown admin /var/spool/slurmd",
                        "chown slurm /var/spool/slurmd",
                        "owners: node02\n/var/spool/slurmd belongs to admin"),
                new Fault(
                        "node02",
                        "mkdir -p /data; echo 'nas:/data /data nfs defaults 0 0' >>/etc/fstab",
                        ":",
                        "missing mount: node02\n/data is not mounted"),
                new Fault(
                        "node03",
                        "mkdir /srv/small; mount -t tmpfs -o size=1M small /srv/small; cp /dev/zero /srv/small/all 2>/dev/null || :",
                        "umount /srv/small",
                        "full disk: node03\n/srv/small is full"),
                new Fault(
                        "node03",
                        "systemctl stop slurmd",
                        "systemctl start slurmd; until scontrol show slurmd >/dev/null; do sleep 0.2; done",
                        "daemon down: node03\nslurmd does not run"));
    }

    private static String standIn(String program, String script) {
        return "cd /usr/local/sbin; cat >%1$s <<'END'\n#!/bin/sh\n%2$s\nEND\nchmod +x %1$s".formatted(program, script);
    }

    @ParameterizedTest
    @MethodSource("faults")
    void findsWhatIsPlanted(Fault fault) {
        lab.root(fault.node(), SAVED + fault.plant());
        Cluster.Run run = lab.play("doctor");
        lab.root(fault.node(), fault.mend() + RESTORED);

        assertThat(run.exited(2).output())
                .contains(fault.finding().lines().toList())
                .contains("  cause: ", "  fix: ");
    }

    @Test
    void findsABackupControllerWithoutTheState() {
        lab.groups("[head]\nnode01\nnode03\n[workers]\nnode[02:03]\n");
        Cluster.Run run = lab.play("doctor");
        lab.groups(HandBuilt.GROUPS);

        assertThat(run.exited(2).output())
                .contains("backup controller: node03", "does not see the saved jobs of node01");
    }

    @Test
    void aHostThatIsDownIsAFinding() {
        lab.groups(HandBuilt.GROUPS + "node04 ansible_host=198.18.0.13 ansible_port=23\n");
        Cluster.Run run = lab.play("doctor");
        lab.groups(HandBuilt.GROUPS);

        assertThat(run.exited(2).output()).contains("not examined: node04", "Found: not examined.");
    }

    @Test
    void findsNothingOnAHealthyClusterAndTouchesNothing() {
        String files = SlurmLab.FINGERPRINT.replace("/var/lib/slurm", "/var/spool");
        List<String> before =
                HandBuilt.NODES.stream().map(node -> lab.root(node, files)).toList();

        Cluster.Run run = lab.play("doctor");

        run.changedNothing();
        assertThat(run.output()).contains("No finding.");
        assertThat(lab.play("doctor", "--check").succeeded().output()).contains("No finding.");
        assertThat(HandBuilt.NODES.stream().map(node -> lab.root(node, files))).isEqualTo(before);
    }
}
