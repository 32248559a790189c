package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The packaged jar at work on a project, in a process of its own that a test can signal. */
public final class Running implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Project project;
    private final String log = UUID.randomUUID() + ".log";
    private final Process process;

    public Running(Project project, String... arguments) {
        this.project = project;
        // A test runner that was started in the background passes on that it ignores SIGINT.
        List<String> command = new ArrayList<>(List.of("env", "--default-signal=INT", "-u", "HPCPLAY_STATE"));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-jar"));
        command.add(Path.of("target/hpcplay.jar").toAbsolutePath().toString());
        command.addAll(List.of(arguments));
        try {
            process = new ProcessBuilder(command)
                    .directory(project.path("").toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(project.path(log).toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public long pid() {
        return process.pid();
    }

    public Running untilItPrints(String text) {
        return until(() -> project.read(log).contains(text));
    }

    public Running until(BooleanSupplier condition) {
        Instant end = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            assertThat(process.isAlive() ? Instant.now().isBefore(end) : condition.getAsBoolean())
                    .as("waited in vain:%n%s", project.read(log))
                    .isTrue();
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
        return this;
    }

    public Running signal(String name) {
        project.program("sh", "-c", "kill -" + name + " " + process.pid()).exited(0);
        return this;
    }

    /** Waits for its end. The output holds both streams. */
    public Project.Ran ended() {
        int status = process.onExit()
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join()
                .exitValue();
        return new Project.Ran(status, project.read(log), "");
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
