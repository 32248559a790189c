package hpcplay.host.facts;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.value.LosslessText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

final class StorageFactsTest {
    private static final Survey SURVEY = new Survey("""
            \036files
            /proc/mounts:proc /proc proc rw 0 0
            /proc/mounts:/dev/mapper/vg-root / xfs rw 0 0
            /proc/mounts:/dev/mapper/vg-root /srv/a\\0401 xfs rw 0 0
            /proc/mounts:nfs:/home /home nfs4 rw,hard 0 0
            /proc/self/mountinfo:30 1 253:0 / / rw - xfs /dev/mapper/vg-root rw
            /proc/self/mountinfo:31 30 253:0 /opt /srv/a\\0401 rw - xfs /dev/mapper/vg-root rw
            /sys/block/dm-0/dm/name:vg-root
            /sys/block/dm-0/size:1000
            /sys/block/dm-0/slaves/sda1/size:2048
            /sys/block/sda/size:3750748848
            /sys/block/sda/device/model:MZ7L31T9   \s
            /sys/block/sda/queue/logical_block_size:4096
            /sys/block/sda/queue/scheduler:none [mq-deadline]
            /sys/block/sda/sda1/start:34
            /sys/block/sda/sda1/size:2048
            \036links
            '/dev/disk/by-id/wwn-0x5002' -> '../../sda'
            '/dev/disk/by-uuid/77ab' -> '../../dm-0'
            \036sizes
            4096 4096 100 25 64 60 /
            4096 4096 100 25 64 60 /srv/a 1
            """);

    @Test
    void aMountThatDidNotAnswerIsListedWithoutItsSize() {
        List<Map<String, Object>> mounts = MountFacts.of(SURVEY, new DiskFacts(SURVEY), Facts.Storage.ALL_SIZES);
        assertThat(mounts).extracting(mount -> mount.get("mount")).containsExactly("/", "/srv/a 1", "/home");
        assertThat(mounts.get(0).toString())
                .contains("block_used=75", "inode_used=4", "options=rw,", "size_available=102400", "uuid=77ab");
        assertThat(mounts.get(1)).containsEntry("options", "rw,bind").containsKey("size_total");
        assertThat(mounts.get(2))
                .containsEntry("uuid", "N/A")
                .containsKey("note")
                .doesNotContainKey("size_total");
    }

    /** The stand-in for stat leaves its process group, and so outlives the kill as one stuck in the kernel does. */
    @Test
    @Timeout(8)
    void aFilesystemThatNeverAnswersDoesNotHoldUpTheFacts(@TempDir Path folder) throws IOException {
        Path stat =
                Files.writeString(folder.resolve("stat"), "#!/bin/sh\ncase $1 in -f*) exec setsid sleep 10 ;; esac\n");
        assertThat(stat.toFile().setExecutable(true)).isTrue();
        ProcessBuilder shell = new ProcessBuilder(
                "sh",
                "-c",
                new Facts(folder.toString(), Facts.Storage.ALL_SIZES, 1)
                        .script()
                        .text());
        shell.environment().put("PATH", folder + ":" + System.getenv("PATH"));
        Survey survey =
                new Survey(LosslessText.decode(shell.start().getInputStream().readAllBytes()));
        assertThat(survey.section("sizes")).isEmpty();
        assertThat(survey.section("uname")).startsWith("Linux");
    }

    @Test
    void describesDisksAndWhatHoldsTheirPartitions() {
        assertThat(String.valueOf(new DiskFacts(SURVEY).facts().get("devices")))
                .contains(
                        "model=MZ7L31T9,",
                        "scheduler_mode=mq-deadline, sectors=468843606",
                        "size=1.75 TB",
                        "wwn=0x5002")
                .contains("sda1={holders=[vg-root], links={ids=[], labels=[], masters=[dm-0], uuids=[]}, sectors=2048,"
                        + " sectorsize=512, size=1.00 MB, start=34, uuid=null}");
    }
}
