package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The role's script, with a stand-in for scontrol and for the faults that need root. */
class HealthCheckTest {
    private Project node;
    private String missing;

    @BeforeEach
    void install(@TempDir Path folder) {
        node = new Project(folder);
        missing = folder + "/my share";
        Path script = Path.of("../roles/health_check/files/health-check").toAbsolutePath();
        node.program("cp", script.toString(), "check").exited(0);
        node.write("updates", "");
        standIn("scontrol", """
                case $1 in
                  ping) [ -e record ] ;;
                  update) shift; echo "$*" >>updates ;;
                  *) cat record ;;
                esac""");
        controllerSays("IDLE", "");
    }

    private void standIn(String program, String body) {
        node.write("bin/" + program, "#!/bin/sh\n" + body + "\n")
                .program("chmod", "+x", "bin/" + program)
                .exited(0);
    }

    private void controllerSays(String state, String reason) {
        node.write(
                "record",
                "NodeName=n1 Arch=x86_64\n   State=" + state + " ThreadsPerCore=1\n"
                        + (reason.isEmpty() ? "" : "   Reason=" + reason + " [root@2026-01-01T00:00:00]\n"));
    }

    /** Returns the faults that it found. */
    private String check(List<String> mounts, List<String> disks) {
        node.write(
                "check.conf",
                "mounts='%s' disks='%s' full_percent=95 free_mb=1024 patience=1\n"
                        .formatted(String.join("\n", mounts), String.join("\n", disks)));
        String path = "PATH=" + node.path("bin") + ":/usr/bin:/bin";
        return node.program("env", "-i", path, "SLURMD_NODENAME=n1", "sh", "./check")
                .exited(0)
                .out()
                .lines()
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            IDLE                   | ''                                      | true
            MIXED                  | ''                                      | true
            IDLE                   | a reason that outlived its drain        | true
            DOWN+NOT_RESPONDING    | Not responding                          | true
            IDLE+DRAIN             | health check: / is full                 | true
            IDLE+DRAIN             | health check: SHARE is not mounted      | false
            IDLE+DRAIN             | bad fan                                 | false
            DOWN                   | away for repair                         | false
            DOWN+DRAIN             | Not responding                          | false
            IDLE+DRAIN             | hpcplay: rebooting                      | false
            MIXED+REBOOT_REQUESTED | ''                                      | false
            """)
    void drainsASickNodeUnlessThatOverwritesSomebodysReason(String state, String reason, boolean drains) {
        controllerSays(state, reason.replace("SHARE", missing));
        assertThat(check(List.of("/proc", missing), List.of())).isEqualTo(missing + " is not mounted");
        assertThat(node.read("updates"))
                .isEqualTo(
                        drains ? "NodeName=n1 State=DRAIN Reason=health check: " + missing + " is not mounted\n" : "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            IDLE+DRAIN                   | health check: / is full               | true
            MIXED+DRAIN                  | health check: /a [b] does not answer  | true
            IDLE                         | ''                                    | false
            DOWN                         | health check: / is full               | false
            IDLE+DRAIN                   | bad fan                               | false
            IDLE+DRAIN                   | see the health check: it lies         | false
            IDLE+DRAIN                   | hpcplay: cannot confine jobs          | false
            MIXED+DRAIN+REBOOT_REQUESTED | health check: / is full : Reboot ASAP | false
            """)
    void resumesOnlyItsOwnDrain(String state, String reason, boolean resumes) {
        controllerSays(state, reason);
        assertThat(check(List.of("/proc"), List.of())).isEqualTo("healthy");
        assertThat(node.read("updates")).isEqualTo(resumes ? "NodeName=n1 State=UNDRAIN\n" : "");
    }

    @Test
    void aPlainFolderIsNoMount() {
        assertThat(check(List.of(node.path("bin").toString()), List.of())).endsWith("/bin is not mounted");
    }

    @Test
    void aShareThatRootMayNotEnterIsHealthy() {
        standIn("stat", "case $2 in /proc/*) exit 1 ;; *) exec /usr/bin/stat \"$@\" ;; esac");
        assertThat(check(List.of("/proc"), List.of())).isEqualTo("healthy");
    }

    @Test
    void tellsAHungMountFromABrokenOne() {
        standIn("stat", "case $2 in /proc) exit 1 ;; *) exec sleep 600 ;; esac");
        assertThat(check(List.of("/home", "/proc", "/opt"), List.of()))
                .isEqualTo("/home does not answer; /opt does not answer; /proc cannot be read");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            95% 1023 3% /my disk   | /my disk is full
            94% 10 3% /small       | healthy
            99% 1024 3% /large     | healthy
            10% 9000 100% /var     | /var is out of inodes
            10% 9000 - /btrfs      | healthy
            - 0 - /ramfs           | healthy
            """)
    void aDiskIsFullByShareAndSizeAndNamedOnce(String figures, String verdict) {
        standIn("df", "echo heading; echo ' " + figures + "'");
        assertThat(check(List.of(), List.of("/a", "/b"))).isEqualTo(verdict);
    }

    @Test
    void aFolderThatIsNotThereFillsNoDisk() {
        assertThat(check(List.of(), List.of(missing))).isEqualTo("healthy");
    }

    @Test
    void ordersNothingWhileTheControllerIsAway() {
        node.program("rm", "record").exited(0);
        assertThat(check(List.of(missing), List.of())).endsWith("is not mounted");
        assertThat(node.read("updates")).isEmpty();
    }
}
