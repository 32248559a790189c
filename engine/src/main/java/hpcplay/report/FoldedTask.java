package hpcplay.report;

import hpcplay.module.api.Result;
import hpcplay.run.Execution;
import hpcplay.run.TaskReport;
import hpcplay.run.Turn;
import hpcplay.value.NodeSet;
import hpcplay.value.PythonText;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One task's results from all hosts, with like ones together. */
final class FoldedTask {
    private static final int WIDEST_TITLES = 72;
    private static final int MOST_HEADLINES = 5;
    private static final int DETAILS = 6;

    private record Remark(Colour colour, String text) {}

    private final Turn turn;
    private final Map<Verdict, Set<String>> verdicts = new EnumMap<>(Verdict.class);
    private final Folded<Remark> remarks = new Folded<>();
    /** Of the failures that are told in full at the end. */
    private final Folded<String> headlines = new Folded<>();

    private final Set<String> tables = new LinkedHashSet<>();
    private final FoldedDiffs diffs = new FoldedDiffs();
    private boolean notable;

    FoldedTask(Turn turn) {
        this.turn = turn;
    }

    /** Hosts that do not wait for each other have a turn each, so a task is also known by its title. */
    boolean takes(Turn other, String host) {
        return other.equals(turn)
                || (other.title().equals(turn.title())
                        && verdicts.values().stream().noneMatch(hosts -> hosts.contains(host)));
    }

    void add(TaskReport report, boolean verbose) {
        Verdict verdict = Verdict.of(report);
        verdicts.computeIfAbsent(verdict, key -> new HashSet<>()).add(report.host());
        diffs.add(report);
        if (verdict.isFatal()) headlines.add(report.host(), Failures.headline(report));
        else if (!report.summary().succeeded())
            remarks.add(report.host(), new Remark(verdict.colour(), Failures.text(report)));
        for (Execution execution : report.executions()) {
            notable |= execution.status() != Execution.Status.SKIPPED && !execution.isInclude();
            tables.addAll(execution.printed());
            String item = report.items().isEmpty() ? "" : "(" + PythonText.str(execution.label()) + ") ";
            remark(execution, verbose)
                    .ifPresent(text -> remarks.add(report.host(), new Remark(Colour.PLAIN, item + text)));
        }
        notable |= verbose || !report.summary().succeeded();
    }

    private static Optional<String> remark(Execution execution, boolean verbose) {
        if (execution.status() == Execution.Status.UNKNOWN)
            return execution
                    .result()
                    .get(Result.UNKNOWN_FIELD)
                    .map(what -> "known after apply: " + PythonText.str(what));
        if (!execution.succeeded() || !(execution.isShown() || verbose)) return Optional.empty();
        return Optional.of(Results.text(execution)).filter(text -> !text.isEmpty());
    }

    /** A task that all hosts skipped, or that only included others, prints nothing. */
    void print(Page page) {
        if (!notable) return;
        List<Phrase> results = new ArrayList<>();
        // Most of a role's tasks are for some hosts only, so naming the others would bury the news.
        if (verdicts.size() > 1) verdicts.remove(Verdict.SKIPPED);
        verdicts.forEach((verdict, hosts) -> {
            String names = NodeSet.fold(hosts);
            boolean tooMany = verdict == Verdict.OK && verdicts.size() > 1 && names.length() > page.width();
            results.add(
                    new Phrase(verdict.colour(), verdict.word() + " " + (tooMany ? hosts.size() + " hosts" : names)));
        });
        String title = (turn.handler().isPresent() ? "handler " : "") + turn.title();
        page.row(2, new Phrase(Colour.PLAIN, title), Math.min(WIDEST_TITLES, page.width() * 2 / 3), results);
        remarks.forEach((remark, hosts) -> page.saidBy(DETAILS, remark.colour(), hosts, remark.text()));
        if (headlines.size() <= MOST_HEADLINES)
            headlines.forEach((line, hosts) -> page.saidBy(DETAILS, Colour.RED, hosts, line));
        diffs.print(page.screen(), " ".repeat(DETAILS));
        tables.forEach(table -> page.screen().line(Colour.PLAIN, "\n" + table + "\n"));
    }
}
