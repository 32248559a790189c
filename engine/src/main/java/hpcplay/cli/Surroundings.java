package hpcplay.cli;

import hpcplay.report.Colour;
import hpcplay.report.Screen;
import hpcplay.transport.Prompt;
import java.io.Console;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The process's streams, environment and terminal. */
final class Surroundings implements Prompt {
    private final Screen out;
    private final Screen err;
    private final Map<String, String> environment;
    private final Optional<Console> terminal;

    Surroundings(PrintStream out, PrintStream err, Map<String, String> environment, @Nullable Console terminal) {
        boolean coloured =
                terminal != null && environment.getOrDefault("NO_COLOR", "").isEmpty();
        this.out = new Screen(out, coloured);
        this.err = new Screen(err, coloured);
        this.environment = environment;
        this.terminal = Optional.ofNullable(terminal);
    }

    /** The same with these environment variables set. */
    Surroundings with(Map<String, String> variables) {
        Map<String, String> merged = new HashMap<>(environment);
        merged.putAll(variables);
        return new Surroundings(out.stream(), err.stream(), merged, terminal.orElse(null));
    }

    boolean hasTerminal() {
        return terminal.isPresent();
    }

    Optional<Path> stateFolder() {
        return variable("HPCPLAY_STATE")
                .map(folder -> Path.of(folder).toAbsolutePath().normalize());
    }

    void warn(String message) {
        err.line(Colour.MAGENTA, "[WARNING]: " + message);
    }

    Screen out() {
        return out;
    }

    Screen err() {
        return err;
    }

    Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    @Override
    public Optional<String> ask(String question) {
        return terminal.map(console -> console.readLine("%s ", question.stripTrailing()));
    }

    @Override
    public Optional<String> askSecret(String question) {
        return terminal.map(console -> console.readPassword("%s ", question.stripTrailing()))
                .map(String::new);
    }
}
