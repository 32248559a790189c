package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.source.Json;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What determined-check.yml says of a cluster that site.yml has prepared, and as that is spoilt. It stays spoilt. */
final class DeterminedCheckStory {
    private static final String LEFT_BEHIND =
            "find /scratch/ -name '.hpcplay-check*'; ss -Hltn | grep -E ':8(080|443) '; squeue -h -o %j | grep hpcplay; :";

    /** The databases write by themselves, and the accounting one records the job. */
    private static final String FINGERPRINT = SlurmLab.FINGERPRINT.replace(
            "-path /var/log", "-path /var/log -o -path /var/lib/postgresql -o -path /var/lib/mysql");

    private final DeterminedLab lab;
    private final String admin;
    private final String worker;
    /** "status: found" by "requirement@host", as of the last check. */
    private Map<String, String> rows = Map.of();

    DeterminedCheckStory(DeterminedLab lab, String admin, String worker) {
        this.lab = lab;
        this.admin = admin;
        this.worker = worker;
    }

    void tell(Cluster.Run site) {
        assertThat(site.output()).containsPattern("CPU cores +" + admin).contains("Short of what Determined needs");
        itJudgesAndChangesNothing();
        eachFaultFailsItsOwnRow();
        aGpuIsSeenFromAContainer();
        itReadsPbs();
        lab.root(worker, "dpkg --remove podman");
        assertThat(newFailures()).containsExactly("Container runtime@" + worker);
    }

    private void itJudgesAndChangesNothing() {
        List<String> before = fingerprints();
        check();
        assertThat(fingerprints()).isEqualTo(before);
        int cores = Integer.parseInt(lab.root(admin, "nproc"));
        assertThat(rows)
                .containsEntry("CPU cores@" + admin, (cores < 8 ? "fail: " : cores < 16 ? "warn: " : "pass: ") + cores);
        assertAll("pass", admin, "Java", "Python", "Podman", "PostgreSQL", "PostgreSQL connections");
        assertAll("pass", admin, "PostgreSQL database", "User", "Sudo", "Scheduler clients", "Job", "HPC launcher");
        assertAll("pass", worker, "Slurm", "Container runtime", "Container setup", "Port 8080", "Port 8443");
        assertAll("pass", worker, "Master's name", "Shared storage", "Checkpoint storage", "Job storage");
        assertAll("warn", admin, "Operating system", "Internet or mirrors");
    }

    private void eachFaultFailsItsOwnRow() {
        lab.root(admin, "systemctl stop postgresql");
        assertThat(newFailures()).containsExactly("PostgreSQL@" + admin);

        lab.root(admin, """
                ufw insert 1 reject 8443/tcp
                cd /; runuser -u determined -- sbatch --exclusive --output /dev/null --wrap 'sleep 300'""");
        lab.root(worker, "mount -t tmpfs tmpfs /scratch/determined/checkpoints");
        assertThat(newFailures("-e", "determined_check_job_wait=2"))
                .containsExactly("Port 8443@" + worker, "Checkpoint storage@" + admin, "Checkpoint storage@" + worker);
        assertAll("warn", admin, "Job");
        lab.root(admin, "scancel --user determined");
    }

    private void aGpuIsSeenFromAContainer() {
        for (String host : List.of(admin, worker)) {
            lab.root(host, "sed -i -e '/^NodeName=/s/$/ Gres=gpu:1/' -e '$a GresTypes=gpu' /etc/slurm/slurm.conf");
        }
        lab.root(worker, """
                mknod -m 666 /dev/stand-in c 1 3
                mkdir -p /etc/cdi
                echo '{"cdiVersion": "0.5.0", "kind": "nvidia.com/gpu", "devices":
                  [{"name": "all", "containerEdits": {"deviceNodes": [{"path": "/dev/stand-in"}]}}]}' >/etc/cdi/gpu.json
                printf '%s\\n' '#!/bin/sh' '[ "$1" = -L ] || exec echo 450.80.02' \\
                  '[ -c /dev/stand-in ] && echo "GPU 0: stand-in"' >/usr/bin/nvidia-smi
                chmod +x /usr/bin/nvidia-smi
                echo 'Name=gpu File=/dev/stand-in' >/etc/slurm/gres.conf
                systemctl stop slurmctld; systemctl restart slurmd; systemctl start slurmctld
                for _ in $(seq 60); do sinfo -h -t idle -o %G | grep -q gpu:1 && exit; sleep 1; done; exit 1""");
        check();
        assertAll("pass", worker, "NVIDIA driver");
        assertAll("pass", admin, "GPU in a container job");
    }

    /** The worker poses as the PBS server too. Another worker has no way in. */
    private void itReadsPbs() {
        lab.hosts().share(Cluster.ROOT.resolve("engine/src/test/resources/pbs"));
        lab.root(worker, """
                cd /srv/shared/pbs
                mkdir -p bin sched_priv server_priv/hooks
                for command in qstat qmgr pbsnodes qsub qselect; do ln -s ../pbs bin/$command; done
                cp sched_config sched_priv; cp pbs_cgroups.CF server_priv/hooks
                echo PBS_START_SERVER=1 >/etc/pbs.conf""");
        for (String host : List.of(admin, worker)) {
            lab.root(host, "printf 'PBS_%s=/srv/shared/pbs\\n' EXEC HOME >>/etc/pbs.conf");
        }
        lab.root(admin, "echo 'resource_manager: {type: pbs}' >/etc/determined/master.yaml");
        lab.project().write("down", "[workers]\ndown ansible_ssh_common_args='-o ProxyCommand=false'\n");
        check("-i", lab.project().path("down").toString());
        assertAll("pass", admin, "Job", "PBS job history", "PBS resource ngpus", "PBS sched_config", "PBS cgroup hook");
        assertAll("pass", worker, "PBS", "PBS ngpus of a node");
        assertThat(rows.keySet())
                .filteredOn(row -> row.endsWith("@down"))
                .isNotEmpty()
                .allMatch(row -> "warn: not measured: the host is unreachable".equals(rows.get(row)));
    }

    private void assertAll(String status, String host, String... requirements) {
        for (String requirement : requirements) {
            assertThat(rows.get(requirement + "@" + host)).as(requirement).startsWith(status);
        }
    }

    private List<String> newFailures(String... flags) {
        List<String> before = failures();
        check(flags);
        return failures().stream().filter(row -> !before.contains(row)).toList();
    }

    private List<String> failures() {
        return rows.entrySet().stream()
                .filter(row -> row.getValue().startsWith("fail"))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The stand-in launcher has no services, so some row fails on any hardware. */
    private void check(String... flags) {
        Stream<String> report = Stream.of("-e", "report=" + lab.project().path("report.json"));
        Cluster.Run run = lab.play(
                        "playbooks/determined-check.yml",
                        Stream.concat(report, Stream.of(flags)).toArray(String[]::new))
                .exited(2);
        assertThat(run.recap().values()).allMatch(recap -> recap.changed() == 0);
        assertThat(lab.root(admin, LEFT_BEHIND)).isEmpty();
        rows = new LinkedHashMap<>();
        for (Value entry : ((Value.Seq) Json.parse(lab.project().read("report.json"))).items()) {
            Map<String, Value> fields = ((Value.Dict) entry).fields();
            assertThat(fields.keySet()).containsExactly("host", "requirement", "needed", "found", "status", "fix");
            List<String> texts = fields.values().stream().map(PythonText::str).toList();
            rows.put(texts.get(1) + "@" + texts.get(0), texts.get(4) + ": " + texts.get(3));
        }
    }

    private List<String> fingerprints() {
        return Stream.of(admin, worker).map(host -> lab.root(host, FINGERPRINT)).toList();
    }
}
