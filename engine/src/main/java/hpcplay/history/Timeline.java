package hpcplay.history;

import static java.util.Objects.requireNonNull;

import hpcplay.report.Verdict;
import hpcplay.run.Turn;
import hpcplay.value.NodeSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * A record's {@code timeline.json}: how every task ended on every host, and when. The names of its fields, and of those
 * below it, are the stored format.
 */
public record Timeline(int format, List<String> hosts, List<Row> rows, List<String> warnings) {
    public static final int FORMAT = 1;
    /** Stands for a host that did not have the task. */
    static final char ABSENT = ' ';

    private static final Map<Verdict, Character> LETTERS = Map.ofEntries(
            Map.entry(Verdict.OK, 'o'),
            Map.entry(Verdict.CHANGED, 'c'),
            Map.entry(Verdict.UNKNOWN, '?'),
            Map.entry(Verdict.SKIPPED, 's'),
            Map.entry(Verdict.IGNORED, 'i'),
            Map.entry(Verdict.RESCUED, 'r'),
            Map.entry(Verdict.FAILED, 'F'),
            Map.entry(Verdict.UNREACHABLE, 'U'));

    /**
     * One task.
     *
     * @param turns several if the play had batches, or hosts that did not wait for each other
     * @param results a letter for each host, in the order of the timeline's hosts
     * @param spans the times during which any host was at work on it
     * @param slowest the host that took longest, and {@code slowestMillis} for how long
     */
    public record Row(
            String play,
            String title,
            boolean handler,
            String origin,
            List<Integer> turns,
            String results,
            List<Span> spans,
            String slowest,
            long slowestMillis) {
        public Optional<Verdict> verdict(int host) {
            return LETTERS.keySet().stream()
                    .filter(verdict -> letter(verdict) == results.charAt(host))
                    .findFirst();
        }

        public long millis() {
            return spans.stream().mapToLong(span -> span.to() - span.from()).sum();
        }
    }

    /** In milliseconds since the run began. */
    public record Span(long from, long to) {}

    static char letter(Verdict verdict) {
        return requireNonNull(LETTERS.get(verdict));
    }

    /** For a run that kept no timeline: the tasks that its journal has, which are those that changed or failed. */
    static Timeline fromJournal(RunRecord record) {
        Set<String> names = new HashSet<>(record.summary().hosts().keySet());
        Map<Turn, Map<String, Verdict>> tasks = new TreeMap<>(Comparator.comparingInt(Turn::number));
        // A step that no end follows was under way when the run was killed.
        for (RunStep step : record.steps())
            tasks.computeIfAbsent(step.turn(), turn -> new HashMap<>()).put(step.owner(), Verdict.UNKNOWN);
        for (TaskEnd end : record.tasks())
            tasks.computeIfAbsent(end.turn(), turn -> new HashMap<>())
                    .put(end.host(), Verdict.of(end.status(), end.policy()));
        tasks.values().forEach(verdicts -> names.addAll(verdicts.keySet()));
        List<String> hosts = NodeSet.sorted(names);
        List<Row> rows = new ArrayList<>();
        tasks.forEach((turn, verdicts) -> rows.add(new Row(
                "",
                turn.title(),
                turn.handler().isPresent(),
                "",
                List.of(turn.number()),
                results(hosts, verdicts),
                List.of(),
                "",
                0)));
        return new Timeline(FORMAT, hosts, rows, List.of());
    }

    static String results(List<String> hosts, Map<String, Verdict> verdicts) {
        StringBuilder letters = new StringBuilder();
        for (String host : hosts) {
            Verdict verdict = verdicts.get(host);
            letters.append(verdict == null ? ABSENT : letter(verdict));
        }
        return letters.toString();
    }
}
