package hpcplay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.transport.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher, in a copy of the checkout whose "mvn" only puts the packaged jar in place. */
class LauncherIT {
    @TempDir
    Path folder;

    @Test
    void buildsOnlyWhenStaleAndKeepsStdoutClean() throws Exception {
        Path role = Files.createDirectories(folder.resolve("checkout/roles")).resolve("main.yml");
        new Project(folder).write("checkout/pom.xml", "").write("checkout/engine/pom.xml", "");
        Path launcher = Files.copy(
                Path.of("../hpcplay"), folder.resolve("checkout/hpcplay"), StandardCopyOption.COPY_ATTRIBUTES);
        Path bin = Files.createDirectory(folder.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("hpcplay"), launcher);
        Shell copy =
                Shell.of("cp", Path.of("target/hpcplay.jar").toAbsolutePath().toString(), "engine/target");
        Files.writeString(
                bin.resolve("mvn"), "#!/bin/sh\necho noise from Maven; mkdir -p engine/target; " + copy + "\n");
        Files.setPosixFilePermissions(bin.resolve("mvn"), PosixFilePermissions.fromString("rwx------"));

        assertThat(version(bin)).contains("building", "noise from Maven");
        assertThat(version(bin)).isEmpty();
        Files.setLastModifiedTime(
                Files.writeString(role, ""), FileTime.from(Instant.now().plusSeconds(5)));
        assertThat(version(bin)).contains("building");
    }

    @Test
    void namesAndTextBeyondAsciiSurviveTheCLocale() {
        Project project = new Project(folder)
                .write("engine/target/.keep", "")
                .write("engine/pom.xml", "")
                .write("play", "- {hosts: localhost, gather_facts: false, tasks: [debug: {msg: 'ü{{ a }}'}]}\n")
                .write(
                        "run.sh",
                        "cp \"$1/hpcplay\" . && cp \"$1/engine/target/hpcplay.jar\" engine/target && mv play grüß.yml &&\nLC_ALL=C exec ./hpcplay grüß.yml -e a=東\n");
        assertThat(project.program(
                                "sh", "run.sh", Path.of("..").toAbsolutePath().toString())
                        .exited(0)
                        .out())
                .contains("ü東");
    }

    /** Checks stdout, and gives stderr. */
    private String version(Path bin) throws Exception {
        Path errors = folder.resolve("errors");
        ProcessBuilder builder =
                new ProcessBuilder(bin.resolve("hpcplay").toString(), "--version").redirectError(errors.toFile());
        builder.environment().merge("PATH", bin.toString(), (path, first) -> first + ":" + path);
        Process process = builder.start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .matches("hpcplay \\d+\\.\\d+\\.\\d+.*\n");
        assertThat(process.waitFor()).isZero();
        return Files.readString(errors);
    }
}
