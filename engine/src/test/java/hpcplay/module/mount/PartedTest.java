package hpcplay.module.mount;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.HostFailure;
import hpcplay.module.CannedHost;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only predicts: no command here is run. */
class PartedTest {
    private static final String GPT = "state: present, label: gpt, ";

    private final CannedHost host = new CannedHost().says(question -> true, CannedHost.reply(0, """
            BYT;
            /by-path/pci-0000\\:00:104857600B:scsi:512:4096:gpt:Some disk:;
            1:1048576B:52428799B:51380224B:ext4:a\\:b:boot, esp;
            """));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            number: 1, name: 'a:b', flags: [esp]          | ``
            number: 1, flags: [boot]                      | ``
            number: 1, part_end: 90%                      | ``
            number: 1, part_end: 50%, resize: true        | ``
            number: 1, part_end: -50MiB, resize: true     | ``
            number: 1, part_end: 51MiB, resize: true      | move the end of partition 1 to 51MiB
            number: 1, name: rm 1, flags: [lvm]           | name 1 "rm 1" set 1 lvm on set 1 boot off set 1 esp off
            number: 2, part_start: 50 MiB, name: 'a"b'    | make partition 2 from 50MiB to 100%; name 2 'a"b'
            """)
    void aPartitionIsComparedWithWhatPartedPrints(String arguments, String expected) {
        assertThat(notes(GPT + arguments)).isEqualTo(expected);
        assertThat(notes(GPT + arguments)).isEmpty();
    }

    @Test
    void aDryRunFollowsTheDiskButCannotMeasureIt() {
        assertThat(notes("state: absent, number: 2")).isEmpty();
        assertThat(notes("state: present, number: 1, label: msdos")).startsWith("make a msdos table, losing its gpt");
        assertThat(notes("state: present, number: 5, part_type: logical")).startsWith("make partition 5");
        assertThat(notes("state: absent, number: 5")).startsWith("remove partition 5");
        var info = host.run("parted", "{device: /disk}").result();
        assertThat(info.changed()).isFalse();
        assertThat(info.get("partitions")).contains(Value.UNKNOWN);
    }

    @Test
    void colonsInNamesAreNoSeparators() {
        assertThat(PythonText.str(
                        host.run("parted", "{device: /disk, unit: B}").result().value()))
                .contains("'dev': '/by-path/pci-0000:00'", "'name': 'a:b', 'flags': ['boot', 'esp']");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            state: present, number: 2           | the default 'label: msdos' would erase
            state: absent                       | needs 'number'
            number: 0                           | a whole number from 1
            part_end: 10gib                     | a number with a unit
            part_end: 100% rm 1                 | a number with a unit
            flags: [lvm on rm 1]                | must be one word
            fs_type: ext4 0% 1%                 | must be one word
            name: "a'b\\"c"                     | both kinds of quote
            """)
    void badArgumentsAreRefused(String arguments, String message) {
        assertThatThrownBy(() -> notes(arguments))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message);
    }

    private String notes(String arguments) {
        return String.join("; ", host.notes("parted", "{device: /disk, " + arguments + "}"))
                .replace("device /disk: ", "");
    }
}
