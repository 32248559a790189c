package hpcplay.report;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import hpcplay.host.Difference;
import hpcplay.run.Execution;
import hpcplay.run.TaskReport;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns a difference into the lines that {@code --diff} shows. */
public final class Diffs {
    private static final int CONTEXT_LINES = 3;
    /** Comparing takes time in proportion to the lines times those that differ. */
    private static final int MOST_DIFFERING_LINES = 5000;

    private Diffs() {}

    /** The differences that the run and the task's keywords let us show. */
    static List<Difference> shown(TaskReport report, Execution execution) {
        boolean shown = report.policy().showsDiff() && execution.status() != Execution.Status.OK;
        return shown ? execution.differences() : List.of();
    }

    public static List<String> lines(Difference difference) {
        if (!(difference instanceof Difference.Lines text)) {
            return List.of("~ " + difference.subject() + ": " + ((Difference.Note) difference).phrase());
        }
        List<String> before = split(text.before());
        List<String> after = split(text.after());
        if (!before.isEmpty() && unshared(before, after) + unshared(after, before) > MOST_DIFFERING_LINES) {
            return lines(new Difference.Note(text.subject(), "more than " + MOST_DIFFERING_LINES + " lines change"));
        }
        return UnifiedDiffUtils.generateUnifiedDiff(
                "before: " + text.subject(),
                "after: " + text.subject(),
                before,
                DiffUtils.diff(before, after),
                CONTEXT_LINES);
    }

    private static long unshared(List<String> lines, List<String> others) {
        Set<String> known = new HashSet<>(others);
        return lines.stream().filter(line -> !known.contains(line)).count();
    }

    /** Split at line feeds alone, so that a change of line ends shows. */
    private static List<String> split(String text) {
        List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
        String last = lines.remove(lines.size() - 1);
        if (!last.isEmpty()) lines.add(last + "\n\\ No newline at end of file");
        return lines;
    }
}
