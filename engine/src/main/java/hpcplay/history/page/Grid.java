package hpcplay.history.page;

import hpcplay.history.Timeline;
import hpcplay.report.Remarks;
import hpcplay.report.Verdict;
import hpcplay.run.Tally;
import hpcplay.value.NodeSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The page's table of tasks and hosts. Hosts with the same result in every task share a column, so 500 make a few. */
final class Grid {
    /** With more columns, their names stand upright and a cell has a sign in place of its word. */
    private static final int MOST_WIDE_COLUMNS = 8;

    private static final int LONGEST_HEADING = 36;

    /** Hosts, and the position in the timeline of one of them. */
    private record Column(int position, Tally tally, List<String> hosts) {}

    private final Timeline timeline;
    private final List<Column> columns;

    Grid(Timeline timeline, Map<String, Tally> tallies) {
        this.timeline = timeline;
        Map<String, Column> byResults = new LinkedHashMap<>();
        for (int position = 0; position < timeline.hosts().size(); position++) {
            String host = timeline.hosts().get(position);
            Column own = new Column(position, tallies.getOrDefault(host, Tally.NONE), new ArrayList<>());
            StringBuilder results = new StringBuilder(Remarks.counts(own.tally()));
            for (Timeline.Row row : timeline.rows())
                results.append(row.results().charAt(position));
            byResults.computeIfAbsent(results.toString(), key -> own).hosts().add(host);
        }
        // Those that failed come first, where they are seen without scrolling.
        this.columns = byResults.values().stream()
                .sorted(Comparator.comparing(column -> !column.tally().hasFailed()))
                .toList();
    }

    Map<String, Object> view(Details details) {
        List<Object> rows = new ArrayList<>();
        String play = "";
        int quiet = 0;
        for (int number = 0; number < timeline.rows().size(); number++) {
            Timeline.Row row = timeline.rows().get(number);
            boolean isQuiet = verdicts(row).allMatch(verdict -> verdict == Verdict.OK || verdict == Verdict.SKIPPED);
            if (isQuiet) quiet++;
            rows.add(Map.of(
                    "play",
                    row.play().equals(play) ? "" : row.play(),
                    "title",
                    (row.handler() ? "handler " : "") + row.title(),
                    "anchor",
                    details.anchor(number),
                    "quiet",
                    isQuiet,
                    "cells",
                    cells(row)));
            play = row.play();
        }
        return Map.of(
                "columns",
                columns.stream().map(this::heading).toList(),
                "narrow",
                columns.size() > MOST_WIDE_COLUMNS,
                "span",
                columns.size() + 1,
                "rows",
                rows,
                "quietTasks",
                quiet,
                "hidesQuiet",
                quiet > 0 && quiet < rows.size(),
                "legend",
                Stream.of(Verdict.values())
                        .map(verdict -> Map.of("word", verdict.word()))
                        .toList());
    }

    private Map<String, Object> heading(Column column) {
        String hosts = NodeSet.fold(column.hosts());
        String label = hosts.length() > LONGEST_HEADING ? hosts.substring(0, LONGEST_HEADING - 1) + "…" : hosts;
        return Map.of(
                "hosts",
                hosts,
                "label",
                label + (column.hosts().size() > 1 ? " (" + column.hosts().size() + ")" : ""));
    }

    /** Like neighbours make one cell, which keeps the page small when no two hosts are alike throughout. */
    private List<Object> cells(Timeline.Row row) {
        List<String> words = columns.stream()
                .map(column -> row.verdict(column.position()).map(Verdict::word).orElse(""))
                .toList();
        List<Object> cells = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= words.size(); end++) {
            boolean joins = columns.size() > MOST_WIDE_COLUMNS
                    && end < words.size()
                    && words.get(end).equals(words.get(start));
            if (joins) continue;
            cells.add(Map.of("word", words.get(start), "width", end - start));
            start = end;
        }
        return cells;
    }

    private Stream<Verdict> verdicts(Timeline.Row row) {
        return columns.stream().flatMap(column -> row.verdict(column.position()).stream());
    }
}
