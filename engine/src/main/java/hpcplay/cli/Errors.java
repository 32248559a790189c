package hpcplay.cli;

import hpcplay.host.HostFailure;
import hpcplay.playbook.InvalidPlaybook;
import hpcplay.report.Colour;
import hpcplay.report.Screen;
import hpcplay.source.InputException;
import hpcplay.source.Spelling;
import hpcplay.template.TemplateException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Tells the user what ended the command, and chooses the exit status. */
final class Errors {
    private Errors() {}

    static int report(Exception problem, Screen screen) {
        if (problem instanceof InvalidPlaybook invalid) {
            invalid.mistakes().forEach(mistake -> print(mistake.getMessage(), screen));
            return ExitCode.INVALID_INPUT;
        }
        if (problem instanceof InputException || problem instanceof TemplateException) {
            print(problem.getMessage(), screen);
            return ExitCode.INVALID_INPUT;
        }
        if (problem instanceof ParameterException usage) {
            print(usage.getMessage() + hint(usage), screen);
        } else if (problem instanceof UsageException || problem instanceof HostFailure) {
            print(problem.getMessage(), screen);
        } else {
            print("internal error; please report it with these lines", screen);
            problem.printStackTrace(screen.stream());
        }
        return ExitCode.OTHER;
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
