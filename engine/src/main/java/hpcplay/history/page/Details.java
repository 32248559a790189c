package hpcplay.history.page;

import hpcplay.history.RunRecord;
import hpcplay.history.RunStep;
import hpcplay.history.TaskEnd;
import hpcplay.history.Timeline;
import hpcplay.report.Folded;
import hpcplay.report.FoldedDiffs;
import hpcplay.report.Verdict;
import hpcplay.value.NodeSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The page's failures and diffs: an entry for each task that has any, with like hosts together. */
final class Details {
    /** A task's further groups of hosts are folded away. */
    private static final int MOST_OPEN = 3;

    private record Failure(Verdict verdict, String text) {}

    private final Map<Integer, Object> fatal = new LinkedHashMap<>();
    private final Map<Integer, Object> survived = new LinkedHashMap<>();
    private final Map<Integer, Object> changes = new LinkedHashMap<>();

    Details(RunRecord record, Timeline timeline) {
        Map<Integer, List<RunStep>> steps = record.changesByTurn();
        Map<Integer, List<TaskEnd>> ends = record.failuresByTurn();
        for (int number = 0; number < timeline.rows().size(); number++) {
            Timeline.Row row = timeline.rows().get(number);
            addFailures(number, row, ofTurns(row, ends));
            addChanges(number, row, record.diffs(ofTurns(row, steps)).groups());
        }
    }

    /** Those that stopped a host come first. */
    List<Object> failures() {
        return Stream.concat(fatal.values().stream(), survived.values().stream())
                .toList();
    }

    List<Object> changes() {
        return List.copyOf(changes.values());
    }

    /** The id of the entry that tells more of this row; empty text if there is none. */
    String anchor(int row) {
        if (fatal.containsKey(row) || survived.containsKey(row)) return "failure-" + row;
        return changes.containsKey(row) ? "change-" + row : "";
    }

    private void addFailures(int number, Timeline.Row row, List<TaskEnd> ends) {
        Folded<Failure> alike = new Folded<>();
        // The first release kept only the message.
        ends.forEach(end -> alike.add(
                end.host(),
                new Failure(
                        Verdict.of(end.status(), end.policy()),
                        end.failure().isEmpty() ? end.message() : end.failure())));
        List<Object> groups = new ArrayList<>();
        alike.forEach((failure, hosts) -> groups.add(Map.of(
                "hosts", NodeSet.fold(hosts),
                "verdict", failure.verdict().word(),
                "text", failure.text())));
        boolean stopped = ends.stream()
                .anyMatch(end -> Verdict.of(end.status(), end.policy()).isFatal());
        if (!groups.isEmpty()) (stopped ? fatal : survived).put(number, entry(number, row, groups));
    }

    private void addChanges(int number, Timeline.Row row, List<FoldedDiffs.Group> diffs) {
        List<Object> groups = new ArrayList<>();
        for (FoldedDiffs.Group diff : diffs) {
            List<Map<String, String>> lines = diff.lines().stream()
                    .map(line ->
                            Map.of("colour", FoldedDiffs.colour(line).name().toLowerCase(Locale.ROOT), "text", line))
                    .toList();
            groups.add(Map.of("hosts", NodeSet.fold(diff.hosts()), "lines", lines));
        }
        if (!groups.isEmpty()) changes.put(number, entry(number, row, groups));
    }

    private static Object entry(int number, Timeline.Row row, List<Object> groups) {
        List<Object> rest = groups.subList(Math.min(MOST_OPEN, groups.size()), groups.size());
        return Map.of(
                "number", number,
                "title", row.title(),
                "origin", row.origin(),
                "first", groups.subList(0, groups.size() - rest.size()),
                "rest", rest.isEmpty() ? List.of() : List.of(Map.of("count", rest.size(), "groups", rest)));
    }

    private static <T> List<T> ofTurns(Timeline.Row row, Map<Integer, List<T>> byTurn) {
        return row.turns().stream()
                .flatMap(turn -> byTurn.getOrDefault(turn, List.of()).stream())
                .toList();
    }
}
