package hpcplay.examples;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Cluster;
import hpcplay.lab.RpmRepository;
import hpcplay.source.SourceFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs every role's example by the command that it names, in the life of one cluster. {@code examples/roles.yml} puts
 * each into one of the runs, and says what it must bring about. A "plan" is a dry run.
 */
@Tag("lab")
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RoleExamplesIT {
    private static final String HEAD = "head";
    private static final String ALMA = "alma";
    private static final List<String> WORKERS = List.of("node01", "node02");
    private static final Path RESOURCES = Example.FIXTURES.resolve("..").normalize();
    private static final String GROUPS = """
            [head]
            head
            [login]
            head
            [accounting]
            head
            [monitoring]
            head
            [determined]
            head
            [workers]
            node[01:02]
            """;

    /** Determined needs a share, and containers cannot serve one. */
    private static final String BOUND_SHARE = "cluster_shares: [{path: /scratch, source: /srv/shared/scratch}]\n";

    private static final String LOSE_STATE =
            "systemctl stop slurmctld && find /var/spool/slurmctld -mindepth 1 -delete";

    @TempDir
    static Path folder;

    private static Cluster lab;
    private static Project cluster;

    @BeforeAll
    static void boot() {
        lab = Cluster.up("role-examples", Cluster.DEBIAN_13, HEAD, "node01", "node02", ALMA);
        Stream.of("examples", "distributions", "nvidia").forEach(name -> lab.share(RESOURCES.resolve(name)));
        Stream.of(HEAD, "node01", "node02", ALMA)
                .forEach(host -> root(host, "sh /srv/shared/examples/prepare-roles.sh"));
        cluster = project("cluster", GROUPS).write("group_vars/all/share.yml", BOUND_SHARE);
        casesOf("site").forEach(each -> set(cluster, each));
    }

    @AfterAll
    static void shutDown() {
        lab.close();
    }

    @Test
    @Order(1)
    void plansOnDebian() {
        run("mirror-plan", project("mirrored", "[head]\nhead\n[workers]\nhead\n"), "--dry-run");

        root("node02", "sh /srv/shared/nvidia/pose");
        Project project = project("debian", "[head]\nhead\n[storage]\nhead\n[workers]\nnode02\n")
                .write("keys/nvidia.asc", SourceFiles.read(RESOURCES.resolve("distributions/nvidia.asc")));
        run("debian-plan", project, "--dry-run");
        root("node02", "systemctl disable stand-in-pci && umount /sys/bus/pci/devices");
    }

    @Test
    @Order(2)
    void aPlanOnAlmaLinux() {
        RpmRepository.installTools(lab, ALMA);
        root(ALMA, "sh /srv/shared/distributions/pose almalinux 9.4");
        run("alma-plan", project("alma", "[head]\nalma\n[workers]\nalma\n"), "--dry-run");
    }

    @Test
    @Order(3)
    void theClusterIsBuilt() {
        run("site", cluster);
    }

    @Test
    @Order(4)
    void theDoctorMissesAMountThatOnlyTheExampleNames() {
        root(HEAD, "umount /projects && sed -i '/projects/d' /etc/fstab");
        run("doctor", cluster);
        root(HEAD, "mount -t tmpfs tmpfs /projects");
    }

    @Test
    @Order(5)
    void theCheckForDeterminedTriesTheAddress() {
        root(HEAD, "systemd-run python3 -m http.server -b 127.0.0.1 -d /projects 80");
        run("determined-check", cluster);
    }

    @Test
    @Order(6)
    void aBackupIsRestored() {
        run("backup", cluster);
        root(HEAD, LOSE_STATE);
        run("restore", cluster);
    }

    @Test
    @Order(7)
    void workersAreRebooted() {
        root("node01", "touch /run/this-boot");
        run("reboot-one", cluster);
        WORKERS.forEach(host -> root(host, "touch /run/reboot-required"));
        run("reboot-due", cluster);
    }

    @Test
    @Order(8)
    void aNewDriverGetsAReboot() {
        root("node01", "sh /srv/shared/examples/offer-driver.sh && touch /run/this-boot");
        run("upgrade", cluster);
    }

    @Test
    @Order(9)
    void anEmptyControllerIsStarted() {
        root(HEAD, LOSE_STATE + " && rm /etc/slurm/hpcplay-nodes.json");
        run("empty-controller", cluster);
    }

    /** The examples of one run share their command. Only those of "site" stay set afterwards. */
    private static void run(String name, Project project, String... flags) {
        List<Case> cases = casesOf(name);
        List<List<String>> commands = cases.stream()
                .map(each -> Example.ofRole(each.name()).command(project.path("")))
                .distinct()
                .toList();
        assertThat(commands).hasSize(1);
        cases.forEach(each -> set(project, each));
        assertThat(Case.holding(cases, lab, HEAD))
                .as("what holds before the run")
                .isEmpty();

        List<String> words = new ArrayList<>(commands.get(0));
        words.addAll(List.of(flags));
        Cluster.Run run = lab.hpcplay(words.toArray(String[]::new));
        cases.forEach(each -> assertThat(run.status()).as(run.output()).isIn(each.statuses()));
        if (!name.equals("site")) cases.forEach(each -> project.write(settings(each), ""));

        List<String> holding = Case.holding(cases, lab, HEAD);
        assertThat(cases).allSatisfy(each -> each.verify(run.output(), holding, project.path("")));
    }

    private static List<Case> casesOf(String run) {
        return Case.read("roles.yml").stream()
                .filter(each -> each.text("run").orElseThrow().equals(run))
                .toList();
    }

    private static void set(Project project, Case role) {
        project.write(settings(role), Example.ofRole(role.name()).text());
    }

    private static String settings(Case role) {
        return "group_vars/all/" + role.name() + ".yml";
    }

    private static Project project(String name, String groups) {
        Project project = Example.cluster(folder.resolve(name));
        lab.inventory(folder.resolve(name), groups);
        return project;
    }

    private static void root(String host, String script) {
        lab.shellAsRoot(host, script).succeeded();
    }
}
