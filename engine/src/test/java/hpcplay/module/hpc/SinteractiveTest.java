package hpcplay.module.hpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SinteractiveTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --ntasks=1 --mem=1g bash -il | --ntasks=1 --mem=1g bash -il
            --mem=1g                     | --mem=1g /bin/myshell -l
            -c 2 --mem 1g                | -c 2 --mem 1g /bin/myshell -l
            -p test                      | -p test /bin/myshell -l
            --job-name test --qos test   | --job-name test --qos test /bin/myshell -l
            -D /bin/sh --chdir /tmp      | -D /bin/sh --chdir /tmp /bin/myshell -l
            -vJ test --wait 5            | -vJ test --wait 5 /bin/myshell -l
            --comment -v --job sh        | --comment -v --job sh /bin/myshell -l
            --x11 --                     | --x11 -- /bin/myshell -l
            --qos test sh                | --qos test sh
            --x11 only-on-workers        | --x11 only-on-workers
            --unbuf only-on-workers      | --unbuf only-on-workers
            -vI only-on-workers          | -vI only-on-workers
            -Jtest only-on-workers       | -Jtest only-on-workers
            --exclusive sh               | --exclusive sh
            -c2 only-on-workers          | -c2 only-on-workers
            """)
    void theShellIsAddedUnlessACommandIsNamed(String typed, String passed, @TempDir Path folder) throws Exception {
        Path srun = Files.writeString(folder.resolve("srun"), "#!/bin/sh\necho \"$@\"\n");
        Files.setPosixFilePermissions(srun, PosixFilePermissions.fromString("rwx------"));
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", "sh ../roles/sinteractive/files/sinteractive " + typed);
        builder.environment().put("PATH", folder + ":/usr/bin:/bin");
        builder.environment().put("SHELL", "/bin/myshell");
        assertThat(new String(builder.start().getInputStream().readAllBytes(), UTF_8))
                .isEqualTo("--partition=interactive --job-name=interactive --pty " + passed + "\n");
    }
}
