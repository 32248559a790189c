package hpcplay.lab;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A cluster whose head is node01, with jobs that run until the test lets them end. */
record LiveLab(Cluster hosts, Project project) implements AutoCloseable {
    static final String HEAD = "node01";

    static LiveLab up(String name, String suite, Path folder, String... nodes) {
        return new LiveLab(Cluster.up(name, suite, nodes), new Project(folder));
    }

    void groups(String sections) {
        hosts.inventory(project.path(""), sections);
    }

    void settings(String variables) {
        project.write("group_vars/all.yml", variables + "\nbackup_dir: " + project.path("backups") + "\n");
    }

    Cluster.Run play(String playbook, String... flags) {
        return hosts.play("playbooks/" + playbook + ".yml", project.path("hosts"), flags);
    }

    CompletableFuture<Cluster.Run> start(String playbook, String... flags) {
        return CompletableFuture.supplyAsync(() -> play(playbook, flags));
    }

    /** A dry run that must succeed, and leave these hosts' files and daemons and the nodes' states alone. */
    String dryRun(List<String> nodes, String playbook, String... flags) {
        String state = SlurmLab.FINGERPRINT.replace("-path /tmp", "-path /tmp -o -path /var/lib/mysql")
                + "; systemctl show --property InvocationID munge slurmd slurmctld slurmdbd"
                + "; ! scontrol ping >/dev/null 2>&1 || sinfo -h -R -o '%N %E'";
        List<String> before = nodes.stream().map(node -> root(node, state)).toList();
        String[] all = Stream.concat(Stream.of("--dry-run"), Stream.of(flags)).toArray(String[]::new);
        String output = play(playbook, all).succeeded().output();
        assertThat(nodes.stream().map(node -> root(node, state))).as(output).isEqualTo(before);
        return output;
    }

    /** Runs shell text that must succeed, and returns its output. */
    String root(String node, String script) {
        return hosts.root(node, script);
    }

    void await(String condition) {
        root(
                HEAD,
                "for try in $(seq 600); do { " + condition + "; } && exit; sleep 0.5; done; squeue; sinfo -R; exit 1");
    }

    /** Submits a job, which ends at {@link #finish}. */
    String submit(String options) {
        return root(
                HEAD,
                "runuser -u nobody -- sbatch --parsable -D /tmp -o /dev/null --mem=50 " + options
                        + " --wrap 'touch /tmp/begun-$SLURM_JOB_ID;"
                        + " until [ -e /tmp/end-$SLURM_JOB_ID ]; do sleep 1; done'");
    }

    String runOn(String node) {
        String job = submit("-w " + node);
        root(node, "timeout 200 sh -c 'until [ -e /tmp/begun-" + job + " ]; do sleep 0.2; done'");
        return job;
    }

    void assertStillRuns(String job) {
        assertThat(root(HEAD, "scontrol show job " + job)).contains("JobState=RUNNING", "Restarts=0");
    }

    /** Lets the job end, which must be its first try, and go well. */
    void finish(String job, String node) {
        root(node, "touch /tmp/end-" + job);
        await("! squeue -h -o %A | grep -qx " + job);
        assertThat(root(HEAD, "scontrol show job " + job)).contains("JobState=COMPLETED", "Restarts=0");
    }

    void assertTakesJobs(String node) {
        String srun = "cd /; runuser -u nobody -- srun -Q --immediate=120 --mem=50 -w " + node + " uname -n";
        assertThat(root(HEAD, srun)).isEqualTo(node);
    }

    /** Adds a repository to the hosts' sources: the packages that this shell text leaves in its folder. */
    void offer(String name, String script, List<String> nodes) {
        String building = "mkdir -p \"$0\"; cd \"$0\"; repository=$1\n" + script + "\ndpkg-scanpackages . >Packages";
        hosts.run(
                        "sh",
                        "-ec",
                        building,
                        hosts.shared().resolve(name).toString(),
                        hosts.repository().toString())
                .succeeded();
        String line = "deb [trusted=yes] file:/srv/shared/" + name + " ./";
        nodes.forEach(node -> root(node, "echo '" + line + "' >/etc/apt/sources.list.d/" + name + ".list"));
    }

    /** Shell text for {@link #offer}: the lab's Slurm under another version. */
    static String slurmCalled(String version) {
        return """
                for package in "$repository"/slurm*.deb "$repository"/libslurm*.deb; do
                  dpkg-deb --raw-extract "$package" tree
                  old=$(dpkg-deb --field "$package" Version)
                  sed -i "s/$old/%s/g" tree/DEBIAN/control
                  dpkg-deb -Znone --build tree . >/dev/null; rm -r tree
                done""".formatted(version);
    }

    @Override
    public void close() {
        hosts.close();
    }
}
