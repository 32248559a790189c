package hpcplay.report;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import hpcplay.host.Difference;
import java.util.ArrayList;
import java.util.List;

/** Prints what {@code --diff} shows. */
final class Diffs {
    private static final int CONTEXT_LINES = 3;

    private Diffs() {}

    static void print(Difference difference, Screen screen) {
        if (difference instanceof Difference.Note note) {
            screen.line(Colour.CYAN, "~ " + note.subject() + ": " + note.phrase());
        } else if (difference instanceof Difference.Lines text) {
            List<String> before = lines(text.before());
            UnifiedDiffUtils.generateUnifiedDiff(
                            "before: " + text.subject(),
                            "after: " + text.subject(),
                            before,
                            DiffUtils.diff(before, lines(text.after())),
                            CONTEXT_LINES)
                    .forEach(line -> screen.line(colour(line), line));
        }
    }

    /** Split at line feeds alone, so that a change of line ends shows. */
    private static List<String> lines(String text) {
        List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
        String last = lines.remove(lines.size() - 1);
        if (!last.isEmpty()) lines.add(last + "\n\\ No newline at end of file");
        return lines;
    }

    private static Colour colour(String line) {
        if (line.startsWith("+")) return Colour.GREEN;
        if (line.startsWith("-")) return Colour.RED;
        return line.startsWith("@") ? Colour.CYAN : Colour.PLAIN;
    }
}
