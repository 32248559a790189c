package hpcplay.module.mount;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the module writes in an fstab file, which needs no root. */
class FstabEditingTest {
    private static final String OTHERS = "# comment /data\nUUID=1\t/  ext4 defaults 0 1 # root\n\nnonsense\n";

    private final Project project;

    FstabEditingTest(@TempDir Path folder) {
        project = new Project(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            path: /data, src: /dev/b, fstype: xfs                                | /dev/b /data xfs defaults 0 0
            name: /data/, src: /dev/b, fstype: xfs, dump: '1', passno: 2         | /dev/b /data xfs defaults 1 2
            path: /data, src: 'a:/b', fstype: nfs, opts: ro, boot: false         | a:/b /data nfs ro,noauto 0 0
            path: /data, src: 'a:/b', fstype: nfs, opts: 'noauto,ro', boot: no   | a:/b /data nfs noauto,ro 0 0
            path: '/a b&c', src: '//h/x\\y', fstype: cifs, opts: ''              | //h/x\\134y /a\\040b\\046c cifs defaults 0 0
            path: "/a\\tb\\nc", src: '#x#y', fstype: fuse                        | \\043x#y /a\\011b\\012c fuse defaults 0 0
            path: none, src: /swap, fstype: swap, opts: sw                       | /swap none swap sw 0 0
            """)
    void addsALineOnceAndRemovesIt(String arguments, String line) {
        project.write("fstab", OTHERS);
        assertThat(mount(arguments + ", state: present", "--dry-run").out()).contains("+" + line);
        assertThat(project.read("fstab")).isEqualTo(OTHERS);
        assertThat(mount(arguments + ", state: present").recap("n1")).isEqualTo("ok=1 changed=1");
        assertThat(project.read("fstab")).isEqualTo(OTHERS + line + "\n");
        assertThat(mount(arguments + ", state: present").recap("n1")).isEqualTo("ok=1");
        assertThat(mount(arguments + ", state: absent_from_fstab").recap("n1")).isEqualTo("ok=1 changed=1");
        assertThat(project.read("fstab")).isEqualTo(OTHERS);
    }

    @Test
    void leavesALineThatSaysTheSameInOtherWords() {
        String text = "/dev/b\t/data/   xfs   defaults # no numbers";
        project.write("fstab", text);
        assertThat(mount("path: /data, src: /dev/b, fstype: xfs, state: present")
                        .recap("n1"))
                .isEqualTo("ok=1");
        mount("path: /more, src: /dev/c, fstype: xfs, state: present");
        assertThat(project.read("fstab")).isEqualTo(text + "\n/dev/c /more xfs defaults 0 0\n");
    }

    @Test
    void replacesAllLinesOfAMountPointByOneAndKeepsABackup() {
        String before = "/dev/a /data ext4 ro\n" + OTHERS + "/dev/c /data ext4 rw 0 0\n";
        project.write("fstab", before);
        mount("path: /data, src: /dev/b, fstype: xfs, state: present, backup: true");
        assertThat(project.read("fstab")).isEqualTo("/dev/b /data xfs defaults 0 0\n" + OTHERS);
        assertThat(project.program("sh", "-c", "cat fstab.*~").out()).isEqualTo(before);
    }

    @Test
    void tellsSwapAreasApartByTheirSource() {
        project.write("fstab", "/one none swap sw 0 0\n");
        mount("path: none, src: /two, fstype: swap, opts: sw, state: present");
        mount("path: none, src: /one, state: absent");
        assertThat(project.read("fstab")).isEqualTo("/two none swap sw 0 0\n");
    }

    @Test
    void makesAMissingFileOnlyToAddALine() {
        String task = "- mount: {path: /data, src: /dev/b, fstype: xfs, fstab: '{{ out }}/new/etc/fstab', state: %s}";
        assertThat(project.tasks(task.formatted("absent")).exited(0).recap("n1"))
                .isEqualTo("ok=1");
        project.tasks(task.formatted("present")).exited(0);
        assertThat(project.read("new/etc/fstab")).isEqualTo("/dev/b /data xfs defaults 0 0\n");
    }

    @Test
    void keepsSilencedOptionsOutOfOutputRecordAndScripts() {
        Project.Ran ran = mount(
                "path: /data, src: //h/x, fstype: cifs, opts: 'password=hunter2', opts_no_log: true, state: present",
                "--diff",
                "-v",
                "--save-scripts",
                project.path("scripts").toString());
        assertThat(project.read("fstab")).contains("password=hunter2");
        assertThat(ran.all()).doesNotContain("hunter2");
        assertThat(project.program("grep", "-rl", "hunter2", ".hpcplay", "scripts")
                        .exited(1)
                        .out())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            path: /data, src: /dev/b, state: present                | needs 'src' and 'fstype' when 'state' is present
            path: none, src: /swap, fstype: swap, state: mounted    | for swap, use 'state: present'
            path: /no/such/mount, state: remounted                  | neither mounted nor in
            """)
    void refuses(String arguments, String message) {
        assertThat(project.tasks(task(arguments)).exited(2).all()).contains(message);
    }

    private Project.Ran mount(String arguments, String... options) {
        return project.tasks(task(arguments), options).exited(0);
    }

    private static String task(String arguments) {
        return "- ansible.posix.mount: {fstab: '{{ out }}/fstab', " + arguments + "}";
    }
}
