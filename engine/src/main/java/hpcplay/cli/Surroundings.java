package hpcplay.cli;

import hpcplay.report.Colour;
import hpcplay.report.Page;
import hpcplay.report.Remarks;
import hpcplay.report.Screen;
import hpcplay.template.SearchPath;
import hpcplay.transport.Prompt;
import hpcplay.value.Origin;
import java.io.Console;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The process's streams, environment and terminal. */
final class Surroundings implements Prompt {
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:(\\w+)|\\{(\\w+)})");

    private static final int WIDTH_WITHOUT_TERMINAL = 100;

    private final boolean watched;
    private final InputStream in;
    private final Screen out;
    private final Screen err;
    private final Map<String, String> environment;
    private final Optional<Console> terminal;
    private final Function<String, Optional<String>> secretsWithoutConsole;

    Surroundings(
            InputStream in,
            PrintStream out,
            PrintStream err,
            Map<String, String> environment,
            @Nullable Console terminal,
            Function<String, Optional<String>> secretsWithoutConsole) {
        this.in = in;
        this.secretsWithoutConsole = secretsWithoutConsole;
        this.watched = terminal != null && !"dumb".equals(environment.get("TERM"));
        boolean coloured = watched && environment.getOrDefault("NO_COLOR", "").isEmpty();
        this.out = new Screen(out, coloured);
        this.err = new Screen(err, coloured);
        this.environment = environment;
        this.terminal = Optional.ofNullable(terminal);
    }

    /** The same with these environment variables set. */
    Surroundings with(Map<String, String> variables) {
        Map<String, String> merged = new HashMap<>(environment);
        merged.putAll(variables);
        return new Surroundings(in, out.stream(), err.stream(), merged, terminal.orElse(null), secretsWithoutConsole);
    }

    /** The same, but what would go to the standard output goes to the standard error. */
    Surroundings withoutOutput() {
        return new Surroundings(
                in, err.stream(), err.stream(), environment, terminal.orElse(null), secretsWithoutConsole);
    }

    /** Whether the output goes to a terminal that can redraw a line. */
    boolean isWatched() {
        return watched;
    }

    /** The standard output, as wide as COLUMNS or the terminal says. */
    Page page() {
        int width = variable("COLUMNS")
                .or(() -> hasTerminal() ? ControllingTerminal.columns() : Optional.empty())
                .filter(number -> number.matches("[1-9]\\d{0,3}"))
                .map(Integer::parseInt)
                .orElse(WIDTH_WITHOUT_TERMINAL);
        return new Page(out, width);
    }

    boolean hasTerminal() {
        return terminal.isPresent();
    }

    Optional<Path> stateFolder() {
        return variable("HPCPLAY_STATE")
                .map(folder -> Path.of(folder).toAbsolutePath().normalize());
    }

    void warn(String message) {
        err.line(Colour.MAGENTA, Remarks.warning(message));
    }

    void warn(Origin origin, String problem) {
        warn(origin + ": " + problem);
    }

    /** A remark that must stay out of the standard output. */
    void note(String message) {
        err.line(Colour.PLAIN, message);
    }

    /** A path as a setting writes it, with {@code ~} and {@code $NAME} expanded, made absolute from the base. */
    Path path(String written, Path base) {
        String expanded = VARIABLE.matcher(written)
                .replaceAll(match -> Matcher.quoteReplacement(
                        variable(match.group(match.group(1) == null ? 2 : 1)).orElse(match.group())));
        if (expanded.equals("~") || expanded.startsWith("~/"))
            expanded = variable("HOME").orElseGet(SearchPath::home) + expanded.substring(1);
        return base.resolve(expanded).toAbsolutePath().normalize();
    }

    InputStream in() {
        return in;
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
    public Optional<String> ask(String text) {
        String question = Screen.printable(text);
        if (terminal.isEmpty() && in.equals(System.in)) return ControllingTerminal.ask(question);
        return terminal.map(console -> console.readLine("%s ", question.stripTrailing()));
    }

    @Override
    public Optional<String> askSecret(String text) {
        String question = Screen.printable(text);
        if (terminal.isEmpty()) return secretsWithoutConsole.apply(question);
        return terminal.map(console -> console.readPassword("%s ", question.stripTrailing()))
                .map(String::new);
    }
}
