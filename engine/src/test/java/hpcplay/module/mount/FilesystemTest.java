package hpcplay.module.mount;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.module.CannedHost;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only predicts: no command here is run. */
class FilesystemTest {
    private final CannedHost host = new CannedHost().says(Tool.class::isInstance, CannedHost.reply(0, ""));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ::            | fstype: xfs                | make xfs
            :gpt:         | fstype: xfs                | 'make xfs, losing its gpt partition table'
            ext4::1       | fstype: ext4dev            | ''
            LVM2_member:: | fstype: lvm                | ''
            ext4::1       | fstype: xfs, force: true   | 'make xfs, losing its ext4'
            ext4::a       | fstype: ext4, uuid: A      | ''
            ext4::a       | fstype: ext4, uuid: b, force: true | UUID a -> b
            ext4::1       | state: absent              | 'wipe, losing its ext4'
            :gpt:         | state: absent              | ''
            """)
    void aDeviceIsComparedWithItsSignature(String signature, String arguments, String expected) {
        holds(signature);
        assertThat(String.join("", notes(arguments)).replace("device /disk: ", ""))
                .isEqualTo(expected);
    }

    @Test
    void aDryRunRemembersTheFileSystem() {
        holds("::");
        assertThat(notes("fstype: ext4, resizefs: true")).hasSize(1);
        assertThat(notes("fstype: ext4, resizefs: true")).isEmpty();
        assertThatThrownBy(() -> notes("fstype: xfs")).hasMessageContaining("already used as ext4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ext4  | ext4        | 8192;;Block count:  1;Block size:   4096                       | resize2fs /disk
            ext4  | ext4        | 8191;;Block count:  1;Block size:   4096                       | ""
            xfs   | xfs         | 8192;mounted;data     =    bsize=4096   blocks=1, imaxpct=25   | xfs_growfs
            btrfs | btrfs       | 8192;mounted;    Device size:    4096                          | resize max
            lvm   | LVM2_member | 900;;LVM2_PV_SIZE='400' LVM2_PE_START='100' LVM2_VG_EXTENT_SIZE='400' | pvresize
            lvm   | LVM2_member | 899;;LVM2_PV_SIZE='400' LVM2_PE_START='100' LVM2_VG_EXTENT_SIZE='400' | ""
            """)
    void itGrowsOnlyIfAWholeBlockFits(String type, String signature, String sizes, String program) {
        holds(signature + "::");
        host.says(Extent.class::isInstance, CannedHost.reply(0, sizes.replace(';', '\n')));
        var run = host.run("filesystem", "{dev: /disk, resizefs: true, fstype: " + type + "}");
        assertThat(run.result().changed()).isEqualTo(!program.isEmpty());
        assertThat(run.changes())
                .hasSize(program.isEmpty() ? 0 : 1)
                .allSatisfy(
                        change -> assertThat(((Command) change).script().body()).contains(program));
    }

    @Test
    void aDeviceThatCannotBeReadIsNotTakenForBlank() {
        host.says(Signature.class::isInstance, CannedHost.reply(1, "Input/output error"));
        assertThatThrownBy(() -> notes("fstype: ext4")).hasMessageContaining("cannot tell what /disk holds");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            vfat::                 | force: true                               | needs 'fstype'
            several file systems:: | fstype: ext4                              | already used as several
            vfat::                 | fstype: ext4, resizefs: true              | already used as vfat
            vfat::                 | fstype: vfat, resizefs: true              | is for ext, xfs
            ::                     | fstype: swap, uuid: a                     | cannot be set
            LVM2_member::a         | fstype: lvm, uuid: b                      | only 'uuid: random'
            ::                     | fstype: ext4, uuid: a, resizefs: true     | only one of
            """)
    void badArgumentsAreRefused(String signature, String arguments, String message) {
        holds(signature);
        assertThatThrownBy(() -> notes(arguments))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message);
    }

    private void holds(String signature) {
        host.says(Signature.class::isInstance, CannedHost.reply(0, signature + "\n"));
    }

    private List<String> notes(String arguments) {
        return host.notes("filesystem", "{dev: /disk, " + arguments + "}");
    }
}
