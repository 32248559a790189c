package hpcplay.host;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.host.file.Access;
import hpcplay.host.file.Attributes;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Mode;
import hpcplay.host.file.PathState;
import hpcplay.host.file.Principal;
import hpcplay.host.file.Surroundings;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No kernel here has SELinux, so this holds only the commands by which a file gets its label. */
class WriteFileLabelTest {
    private static final Principal ROOT = new Principal("root", Optional.of(0L));
    private static final HostPath PATH = HostPath.of("/etc/exports");
    private static final Surroundings IN_ETC = new Surroundings(
            PATH.parent(),
            Optional.of(status(FileStatus.Kind.DIRECTORY, "etc_t", 0755)),
            true,
            new Surroundings.Creator(ROOT, ROOT, 022));

    @Test
    void aNewFileGetsThePolicysTypeForItsOwnName() {
        assertThat(WriteFile.of(PathState.absent(PATH, IN_ETC), Content.of(""))
                        .script()
                        .body())
                .endsWith("create_file -fT -Z");
    }

    @Test
    void aTypeThatTheTaskNamesIsNotOverridden() {
        assertThat(script(PathState.absent(PATH, IN_ETC), "exports_t"))
                .contains("chcon -t exports_t")
                .endsWith("create_file -fT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"exports_t", "etc_t"})
    void aReplacedFileKeepsItsType(String type) {
        PathState old = new PathState(
                PATH,
                Optional.of(status(FileStatus.Kind.FILE, type, 0644)),
                Optional.empty(),
                Optional.empty(),
                new Access(true, true, false),
                IN_ETC);
        assertThat(WriteFile.of(old, Content.of("")).script().body()).contains("--preserve=all");
        assertThat(script(old, type)).contains("chcon -t " + type);
    }

    private static String script(PathState before, String type) {
        Attributes wanted = new Attributes(ROOT, ROOT, new Mode(0640), Optional.of(type));
        return new WriteFile(before, Content.of(""), wanted, Optional.empty())
                .script()
                .body();
    }

    private static FileStatus status(FileStatus.Kind kind, String type, int mode) {
        Attributes attributes = new Attributes(ROOT, ROOT, new Mode(mode), Optional.of(type));
        return new FileStatus(kind, attributes, 0, new FileStatus.Times(0, 0, 0), new FileStatus.Inode(1, 1), 1);
    }
}
