package hpcplay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.Optional;

/** What Java 17's console cannot do with the process's terminal: ask while a stream is redirected, and tell its width. */
final class ControllingTerminal {
    private static final File DEVICE = new File("/dev/tty");

    private ControllingTerminal() {}

    /** Empty unless the standard input is a terminal, as it still is when only the output goes into a pipe. */
    static Optional<String> ask(String question) {
        try {
            Process test = new ProcessBuilder("sh", "-c", "[ -t 0 ]")
                    .redirectInput(ProcessBuilder.Redirect.INHERIT)
                    .start();
            return test.onExit().join().exitValue() == 0 ? read(question) : Optional.empty();
        } catch (IOException noTerminal) {
            return Optional.empty();
        }
    }

    private static Optional<String> read(String question) throws IOException {
        try (OutputStream screen = new FileOutputStream(DEVICE);
                BufferedReader keys = new BufferedReader(new InputStreamReader(new FileInputStream(DEVICE), UTF_8))) {
            screen.write((question.stripTrailing() + " ").getBytes(UTF_8));
            return Optional.ofNullable(keys.readLine());
        }
    }

    /** Empty if there is no terminal. */
    static Optional<String> askSecret(String question) {
        Thread onSignal = new Thread(() -> stty("echo"));
        try (OutputStream screen = new FileOutputStream(DEVICE)) {
            Runtime.getRuntime().addShutdownHook(onSignal);
            if (stty("-echo").isEmpty()) return Optional.empty();
            try {
                return read(question);
            } finally {
                stty("echo");
                screen.write('\n');
            }
        } catch (IOException noTerminal) {
            return Optional.empty();
        } finally {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        }
    }

    static Optional<String> columns() {
        return stty("size").map(size -> size.substring(size.indexOf(' ') + 1).strip());
    }

    /** What it prints; empty if it fails. */
    private static Optional<String> stty(String request) {
        try {
            Process stty =
                    new ProcessBuilder("stty", request).redirectInput(DEVICE).start();
            String answer = new String(stty.getInputStream().readAllBytes(), UTF_8);
            return stty.onExit().join().exitValue() == 0 ? Optional.of(answer) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
