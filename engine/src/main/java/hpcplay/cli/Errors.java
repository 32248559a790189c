package hpcplay.cli;

import hpcplay.history.HistoryException;
import hpcplay.host.HostFailure;
import hpcplay.playbook.InvalidPlaybook;
import hpcplay.report.Colour;
import hpcplay.report.Display;
import hpcplay.report.Screen;
import hpcplay.source.Excerpt;
import hpcplay.source.InputException;
import hpcplay.source.Spelling;
import hpcplay.template.TemplateException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Tells the user what ended the command, and chooses the exit status. */
final class Errors {
    private static final List<Class<?>> EXPLAINED =
            List.of(UsageException.class, HostFailure.class, HistoryException.class, UncheckedIOException.class);

    private Errors() {}

    static int status(Exception problem) {
        boolean inInput = problem instanceof InvalidPlaybook
                || problem instanceof InputException
                || problem instanceof TemplateException;
        return inInput ? ExitCode.INVALID_INPUT : ExitCode.OTHER;
    }

    static int report(Exception problem, Screen screen) {
        if (problem instanceof InvalidPlaybook invalid) {
            int shown = 0;
            for (InputException mistake : invalid.mistakes()) {
                print(
                        mistake.getMessage() + (shown++ < Excerpt.MOST_AT_ONCE ? Excerpt.below(mistake.origin()) : ""),
                        screen);
            }
        } else if (problem instanceof InputException mistake) {
            print(mistake.getMessage() + Excerpt.below(mistake.origin()), screen);
        } else if (problem instanceof TemplateException mistake) {
            print(mistake.getMessage() + Excerpt.below(mistake.origin()), screen);
        } else if (problem instanceof ParameterException usage) {
            print(usage.getMessage() + hint(usage), screen);
        } else if (isExplained(problem)) {
            print(problem.getMessage(), screen);
        } else {
            print("internal error; please report it with these lines", screen);
            problem.printStackTrace(screen.stream());
        }
        return status(problem);
    }

    /** For a display that programs read. */
    static void tell(RuntimeException problem, Display display) {
        String message = String.valueOf(problem.getMessage());
        if (problem instanceof InvalidPlaybook invalid) {
            invalid.mistakes().forEach(mistake -> tell(mistake, display));
        } else if (problem instanceof InputException mistake) {
            display.error(Optional.of(mistake.origin()), message);
        } else if (problem instanceof TemplateException mistake) {
            display.error(Optional.of(mistake.origin()), message);
        } else {
            display.error(Optional.empty(), isExplained(problem) ? message : "internal error");
        }
    }

    private static boolean isExplained(Exception problem) {
        return EXPLAINED.stream().anyMatch(type -> type.isInstance(problem));
    }

    private static String hint(ParameterException usage) {
        String suggestion = usage instanceof UnmatchedArgumentException unknown
                ? Spelling.suggestion(
                        unknown.getUnmatched().get(0),
                        usage.getCommandLine().getCommandSpec().optionsMap().keySet())
                : "";
        return suggestion.isEmpty()
                ? "; see '" + usage.getCommandLine().getCommandSpec().qualifiedName() + " --help'"
                : suggestion;
    }

    private static void print(@Nullable String message, Screen screen) {
        screen.line(Colour.RED, "[ERROR]: " + message);
    }
}
