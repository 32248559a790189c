package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The role's script, called as Slurm calls it. Whoever runs the test plays both root and the job's user. */
class JobTmpTest {
    private Project node;
    private Path root;

    @BeforeEach
    void install(@TempDir Path folder) {
        node = new Project(folder);
        root = folder.resolve("jobs");
        Path script = Path.of("../roles/job_tmp/files/job-tmp").toAbsolutePath();
        node.write("job-tmp.conf", "root=" + root + "\n")
                .write("bin/logger", "#!/bin/sh\necho \"$*\" >>log\n")
                .write("precious/file", "kept");
        node.program("cp", script.toString(), "job-tmp").exited(0);
        shell("chmod +x bin/logger");
    }

    private String shell(String script) {
        return node.program("sh", "-c", script).exited(0).out().strip();
    }

    private String call(String context, String settings) {
        return shell("env -i PATH=$PWD/bin:/usr/bin:/bin SLURM_JOB_UID=$(id -u) SLURM_JOB_GID=$(id -g) SLURM_JOB_ID=7"
                + " SLURM_SCRIPT_CONTEXT=" + context + " " + settings + " sh ./job-tmp");
    }

    @Test
    void aJobGetsAPrivateFolderAndItsEndRemovesOnlyThat() {
        call("prolog_slurmd", "");
        call("prolog_slurmd", "SLURM_JOB_ID=8");
        assertThat(shell("stat -c %a jobs/7")).isEqualTo("700");
        assertThat(call("prolog_task", "").lines())
                .containsExactly("export SLURM_TMPDIR=" + root + "/7", "export TMPDIR=" + root + "/7");

        shell("mkdir jobs/7/deep; : >'jobs/7/deep/-a b'; ln -s $PWD/precious jobs/7/link");
        call("prolog_slurmd", "");
        assertThat(root.resolve("7/deep")).exists();
        call("epilog_slurmd", "");
        assertThat(shell("ls -A jobs")).isEqualTo("8");
        assertThat(node.read("precious/file")).isEqualTo("kept");
        assertThat(node.path("log")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "/tmp, false",
        "$PWD/jobs/8, false",
        "/no/such/folder, false",
        "$PWD/precious, true",
        "$PWD/precious/new, true",
        "$PWD/jobs/7/mine, true"
    })
    void aTmpdirThatTheUserChoseAndCanUseStays(String inherited, boolean stays) {
        call("prolog_slurmd", "");
        call("prolog_slurmd", "SLURM_JOB_ID=8");
        assertThat(call("prolog_task", "TMPDIR=" + inherited).contains("export TMPDIR="))
                .isEqualTo(!stays);
    }

    @Test
    void aJobThatStartedWithoutAFolderKeepsWhatItHad() {
        assertThat(call("prolog_task", "")).isEmpty();
        call("epilog_slurmd", "");
        assertThat(node.path("log")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ln -s precious jobs", "mkdir -m 777 jobs", ": >jobs"})
    void aRootThatIsNotOursIsLoggedAndLeftAlone(String fault) {
        shell("mkdir precious/8; chmod 755 precious; " + fault);
        call("prolog_slurmd", "");
        call("epilog_slurmd", "SLURM_JOB_ID=8");
        assertThat(node.read("log")).contains("job 7: cannot make " + root + "/7");
        assertThat(call("prolog_task", "")).isEmpty();
        assertThat(shell("ls precious").lines()).containsExactly("8", "file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "../precious", "."})
    void anEpilogWithoutAJobsIdRemovesNothing(String id) {
        call("prolog_slurmd", "");
        String before = node.tree(".");
        call("epilog_slurmd", "SLURM_JOB_ID=" + id);
        assertThat(node.tree(".")).isEqualTo(before);
    }
}
