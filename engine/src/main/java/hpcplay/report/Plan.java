package hpcplay.report;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Difference;
import hpcplay.run.Execution;
import hpcplay.run.TaskReport;
import hpcplay.value.NodeSet;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** What a run has changed, or a dry run would: by kind, with like hosts folded. */
final class Plan {
    private static final int MOST_NAMED = 8;

    private enum Kind {
        FILES,
        PACKAGES,
        ACCOUNTS,
        SERVICES,
        KERNEL_ARGUMENTS,
        COMMANDS,
        HANDLERS,
        REBOOTS,
        OTHER_CHANGES,
        KNOWN_AFTER_APPLY
    }

    private final Map<Kind, Map<String, Set<String>>> hosts = new EnumMap<>(Kind.class);

    void add(TaskReport report) {
        String task = report.turn().title();
        for (Execution execution : report.executions()) {
            if (!execution.result().changed() || !execution.succeeded()) continue;
            String host = execution.delegate().orElse(report.host());
            if (report.turn().handler().isPresent()) add(Kind.HANDLERS, task, host);
            if (execution.status() == Execution.Status.UNKNOWN) add(Kind.KNOWN_AFTER_APPLY, task, host);
            else if (execution.differences().isEmpty()) add(Kind.OTHER_CHANGES, task, host);
            execution.differences().forEach(difference -> add(difference, task, host));
        }
    }

    boolean isEmpty() {
        return hosts.isEmpty();
    }

    /** Gives each kind's heading, and its lines. */
    void forEachKind(BiConsumer<String, List<String>> action) {
        hosts.forEach((kind, items) -> {
            Map<Set<String>, List<String>> byHosts = new LinkedHashMap<>();
            items.forEach((item, names) ->
                    byHosts.computeIfAbsent(names, key -> new ArrayList<>()).add(item));
            List<String> lines = new ArrayList<>();
            byHosts.forEach((names, named) -> lines.add(NodeSet.fold(names) + ": " + shortened(named)));
            action.accept(kind.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " (" + items.size() + ")", lines);
        });
    }

    /** Ends a dry run. */
    void print(Screen screen) {
        screen.banner("PLAN");
        forEachKind((heading, lines) -> {
            screen.line(Colour.YELLOW, heading);
            lines.forEach(line -> screen.line(Colour.PLAIN, "  " + line));
        });
        screen.line(Colour.PLAIN, isEmpty() ? "No change is planned." : "This was a dry run: none of it was done.");
    }

    /** A subject is a path, or a noun and a name. */
    private void add(Difference difference, String task, String host) {
        String subject = difference.subject();
        String name = subject.substring(subject.indexOf(' ') + 1);
        String phrase = difference instanceof Difference.Note note ? note.phrase() : "";
        switch (subject.startsWith("/") ? "/" : subject.split(" ", 2)[0]) {
            case "/" -> add(Kind.FILES, subject, host);
            case "package" -> add(Kind.PACKAGES, name.equals("index") ? "(the index)" : name, host);
            case "user", "group" -> add(Kind.ACCOUNTS, subject, host);
            case "unit" -> add(Kind.SERVICES, phrase + " " + name, host);
            case "kernel" -> add(Kind.KERNEL_ARGUMENTS, phrase, host);
            case "command" -> add(Kind.COMMANDS, task, host);
            case "host" -> add(Kind.REBOOTS, task, host);
            default -> add(Kind.OTHER_CHANGES, task, host);
        }
    }

    private void add(Kind kind, String item, String host) {
        hosts.computeIfAbsent(kind, key -> new LinkedHashMap<>())
                .computeIfAbsent(item, key -> new HashSet<>())
                .add(host);
    }

    private static String shortened(List<String> items) {
        String named = items.stream().limit(MOST_NAMED).collect(joining(", "));
        return items.size() > MOST_NAMED ? named + ", and " + (items.size() - MOST_NAMED) + " more" : named;
    }
}
