package hpcplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A terminal from tmux, with a server of its own, in which a test types and reads as a user would. */
final class Pane implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Project project;

    /** Starts this shell in the project's folder. */
    Pane(Project project, int width, String shell) {
        this.project = project;
        tmux(
                "-f",
                "/dev/null",
                "new-session",
                "-d",
                "-x",
                Integer.toString(width),
                "-y",
                "200",
                "env -u NO_COLOR -u COLUMNS ANSIBLE_CONFIG=/dev/null " + shell);
    }

    /** Keys are named as tmux does, such as Enter, Tab and C-c; any other word is typed. */
    Pane press(String... keys) {
        Stream.of(keys).forEach(key -> tmux("send-keys", "--", key));
        return this;
    }

    /** Waits until the screen has a match for this, and gives the screen. */
    String await(String regex) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            String screen = tmux("capture-pane", "-p").stripTrailing();
            if (Pattern.compile(regex, Pattern.MULTILINE).matcher(screen).find()) return screen;
            assertThat(Instant.now()).as("%s in:%n%s", regex, screen).isBefore(deadline);
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
    }

    boolean hasColours() {
        return tmux("capture-pane", "-p", "-e").contains("\033[");
    }

    @Override
    public void close() {
        tmux("kill-server");
    }

    private String tmux(String... words) {
        Stream<String> server = Stream.of("tmux", "-S", project.path("tmux").toString());
        return project.program(Stream.concat(server, Stream.of(words)).toArray(String[]::new))
                .exited(0)
                .out();
    }
}
