package hpcplay.cli;

import hpcplay.report.Console;
import hpcplay.report.Display;
import hpcplay.report.Gathered;
import hpcplay.report.JsonEvents;
import hpcplay.report.LiveDisplay;
import hpcplay.report.LiveLine;
import hpcplay.report.Page;
import hpcplay.report.Screen;
import hpcplay.report.Terminal;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Chooses how a run is shown. */
final class OutputOption {
    private static final String VARIABLE = "HPCPLAY_OUTPUT";
    private static final List<String> STYLES = List.of("auto", "terminal", "plain", "json");

    /** What completion offers. */
    static final class Styles implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return STYLES.iterator();
        }
    }

    @Option(
            names = "--output",
            paramLabel = "STYLE",
            completionCandidates = Styles.class,
            description =
                    "terminal folds like hosts, plain is Ansible's layout, json is an event a line. By default, terminal on one, else plain.")
    private @Nullable String style;

    boolean isJson(Surroundings surroundings) {
        return style(surroundings).equals("json");
    }

    /** For a playbook, or a rollback. */
    Output ofRun(Surroundings surroundings, int verbosity, boolean dryRun) {
        boolean folds = style(surroundings).equals("terminal")
                || (style(surroundings).equals("auto") && surroundings.isWatched());
        return open(
                surroundings, folds, verbosity, dryRun, (page, err) -> new Terminal(page, err, verbosity > 0, dryRun));
    }

    /** For a single task, whose answers are folded in a pipe too. */
    Output ofTask(Surroundings surroundings, int verbosity, boolean dryRun) {
        boolean folds = !style(surroundings).equals("plain");
        return open(surroundings, folds, verbosity, dryRun, (page, err) -> new Gathered(page.screen(), err, dryRun));
    }

    private Output open(
            Surroundings surroundings,
            boolean folds,
            int verbosity,
            boolean dryRun,
            BiFunction<Page, Screen, Display> folding) {
        if (isJson(surroundings))
            return new Output(new JsonEvents(surroundings.out().stream()), surroundings.withoutOutput(), false);
        if (!folds)
            return new Output(
                    new Console(surroundings.out(), surroundings.err(), verbosity, dryRun), surroundings, false);
        Page page = surroundings.page();
        // The log on the standard error would break into a live line.
        if (verbosity >= RunFlags.SSH_LOG_VERBOSITY || !surroundings.isWatched())
            return new Output(folding.apply(page, surroundings.err()), surroundings, true);
        LiveLine line = new LiveLine(page);
        Display above =
                folding.apply(new Page(line.above(page.screen()), page.width()), line.above(surroundings.err()));
        return new Output(new LiveDisplay(above, line), surroundings, true);
    }

    private String style(Surroundings surroundings) {
        String given = Optional.ofNullable(style)
                .or(() -> surroundings.variable(VARIABLE))
                .orElse("auto");
        String chosen = given.toLowerCase(Locale.ROOT);
        if (STYLES.contains(chosen)) return chosen;
        throw new UsageException("%s takes %s, not '%s'"
                .formatted(style == null ? VARIABLE : "--output", String.join(", ", STYLES), given));
    }
}
