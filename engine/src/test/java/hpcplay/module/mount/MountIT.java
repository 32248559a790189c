package hpcplay.module.mount;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import hpcplay.lab.Cluster;
import hpcplay.lab.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The module on real mounts, in a container. */
@Tag("lab")
class MountIT {
    private static final String HOST = "node01";
    private static final String SNAPSHOT = "cat /etc/fstab; grep ' /mnt' /proc/self/mountinfo; ls /mnt";

    @TempDir
    static Path folder;

    private static Cluster cluster;

    @BeforeAll
    static void boot() {
        cluster = Cluster.up("mount", Cluster.DEBIAN_13, HOST);
    }

    @AfterAll
    static void shutDown() {
        cluster.close();
    }

    @Test
    void goesThroughEveryState() {
        String fstab = onHost("cat /etc/fstab");
        play("engine/src/test/resources/mount/states.yml").succeeded();
        assertThat(onHost("cat /etc/fstab; ls /mnt/new")).isEqualTo(fstab);
    }

    @Test
    void predictsStoresAndRollsBack() throws IOException {
        String task = "{path: /mnt/kept, src: kept, fstype: tmpfs, opts: size=%s, state: mounted}";
        String before = onHost(SNAPSHOT);
        Cluster.Run dry = mount(
                List.of(task.formatted("1m"), task.formatted("1m")),
                "--dry-run",
                "--save-scripts",
                folder + "/scripts");
        assertThat(dry.succeeded().recap(HOST).changed()).isEqualTo(1);
        assertThat(dry.output()).contains("+kept /mnt/kept tmpfs size=1m 0 0", "mount /mnt/kept: mount kept");
        assertThat(onHost(SNAPSHOT)).isEqualTo(before);

        Tools.assertShellcheckPasses(new Project(folder.resolve("scripts")), HOST + ".sh");
        cluster.share(folder.resolve("scripts"));
        onHost("sh /srv/shared/scripts/node01.sh && sh /srv/shared/scripts/node01.sh");
        assertThat(mount(List.of(task.formatted("1m"))).succeeded().recap(HOST).changed())
                .isZero();

        onHost("echo data >/mnt/kept/file");
        mount(List.of(task.formatted("2m"), task.formatted("1m").replace("kept", "other")))
                .succeeded();
        cluster.hpcplay("rollback", "last", "--yes").succeeded();
        assertThat(onHost(SNAPSHOT + "; cat /mnt/kept/file"))
                .contains("size=1m", "size=1024k", "data")
                .doesNotContain("/mnt/other");
    }

    @Test
    void leavesNoTraceOfAMountThatFails() throws IOException {
        String before = onHost(SNAPSHOT);
        mount(List.of("{path: /mnt/bad/deep, src: /dev/missing, fstype: ext4, opts: nofail, state: mounted}"))
                .exited(2);
        assertThat(onHost(SNAPSHOT)).isEqualTo(before);
    }

    @Test
    void keepsTheOldSourceIfTheNewOneFails() throws IOException {
        String task = "{path: /mnt/swapped, src: %s, fstype: none, opts: bind, state: %s}";
        mount(List.of(task.formatted("/etc/apt", "mounted"), task.formatted("/missing", "mounted")))
                .exited(2);
        assertThat(onHost("ls /mnt/swapped; cat /etc/fstab")).contains("sources.list", "/etc/apt /mnt/swapped");
        assertThat(mount(List.of(task.formatted("/etc/pam.d", "ephemeral")))
                        .exited(2)
                        .output())
                .contains("not from /etc/pam.d");
    }

    /** A FUSE mount that no program serves blocks like a hard NFS mount that has lost its server. */
    @Test
    void neverHangsOnADeadMount() throws IOException {
        onHost("""
                mkdir /dead; mknod /dev/fuse c 10 229
                exec 3<>/dev/fuse
                mount -i -t fuse -o fd=3,rootmode=40000,user_id=0,group_id=0 gone /dead
                sleep 600 >/dev/null 2>&1 &
                echo 'gone /dead fuse defaults 0 0' >>/etc/fstab""");
        Cluster.Run below = mount(List.of(
                "{path: /dead, src: gone, fstype: fuse, state: mounted}",
                "{path: /dead/below, src: below, fstype: tmpfs, state: mounted}"));
        assertThat(below.exited(2).output()).contains("/dead/below lies on a file system that has not answered");
        assertThat(below.recap(HOST).ok()).isEqualTo(1);
        mount(List.of("{path: /dead, state: absent}")).succeeded();
        assertThat(onHost("cat /etc/fstab /proc/self/mountinfo; ls -d /d*")).doesNotContain("/dead");
    }

    private static Cluster.Run mount(List<String> tasks, String... options) throws IOException {
        String text = "- hosts: all\n  gather_facts: false\n  become: true\n  tasks:\n"
                + tasks.stream().map(task -> "    - mount: " + task + "\n").collect(joining());
        return play(Files.writeString(folder.resolve("play.yml"), text).toString(), options);
    }

    private static Cluster.Run play(String playbook, String... options) {
        Stream<String> first =
                Stream.of(playbook, "-i", cluster.inventory(folder, "").toString());
        return cluster.hpcplay(Stream.concat(first, Stream.of(options)).toArray(String[]::new));
    }

    private static String onHost(String script) {
        return cluster.shellAsRoot(HOST, script).succeeded().output();
    }
}
