package hpcplay.module.mount;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Command;
import hpcplay.module.CannedHost;
import hpcplay.module.LocalHost;
import hpcplay.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A command that was planned for a blank disk meets another, as in a stored script. The tools are stand-ins. */
class DiskGuardTest {
    @TempDir
    Path folder;

    private Path disk;

    @BeforeEach
    void makeDisk() throws IOException {
        disk = Files.createFile(folder.resolve("disk"));
    }

    @Test
    void aFileSystemIsMadeOnlyOverWhatTheRunFound() throws IOException {
        Command command = planned("filesystem", "fstype: ext4", "::");
        standIn("mkfs.ext4", "echo made >\"$2\"");
        for (String blkid : new String[] {"echo TYPE=xfs", "echo PTTYPE=gpt", "exit 8", "exit 4"}) {
            standIn("blkid", blkid);
            assertThatThrownBy(() -> apply(command)).hasMessageContaining("left alone");
            assertThat(disk).isEmptyFile();
        }
        standIn("blkid", "exit 2");
        apply(command);
        assertThat(disk).hasContent("made");
    }

    @Test
    void aTableIsMadeOnlyOverWhatTheRunFound() throws IOException {
        String blank = "BYT;\n/disk:1000000B:file:512:512:unknown::;\n";
        Command command = planned("parted", "state: present, number: 1", blank);
        String parted = "case $* in *print) echo '%s' ;; *mklabel*) echo made >'" + disk + "' ;; esac";
        standIn("parted", parted.formatted(blank.replace("unknown", "gpt") + "1:1kB:2kB:1kB:::;"));
        assertThatThrownBy(() -> apply(command)).hasMessageContaining("left alone");
        assertThat(disk).isEmptyFile();
        standIn("parted", parted.formatted(blank));
        apply(command);
        assertThat(disk).hasContent("made");
    }

    private Command planned(String module, String arguments, String answer) {
        return (Command) new CannedHost()
                .says(question -> true, CannedHost.reply(0, answer))
                .run(module, "{device: " + disk + ", " + arguments + "}")
                .changes()
                .get(0);
    }

    private void standIn(String program, String script) throws IOException {
        Path file = Files.writeString(folder.resolve(program), "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private void apply(Command command) {
        try (LocalHost host = new LocalHost()) {
            host.machine().apply(command.within(Map.of("PATH", Value.of(folder + ":/usr/bin:/bin"))));
        }
    }
}
