package hpcplay.report;

import static java.util.Objects.requireNonNull;

import hpcplay.run.TaskReport;
import hpcplay.value.NodeSet;
import hpcplay.value.Origin;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The failures that have stopped hosts: each task once, and under it each text once. */
final class FatalFailures {
    private record Place(String task, Origin origin, Verdict verdict) {}

    private final Map<Place, Folded<String>> texts = new LinkedHashMap<>();
    private final Folded<Place> places = new Folded<>();
    private final Set<String> hosts = new HashSet<>();

    void add(TaskReport report) {
        Place place = new Place(report.turn().title(), report.origin(), Verdict.of(report));
        texts.computeIfAbsent(place, key -> new Folded<>()).add(report.host(), Failures.text(report));
        places.add(report.host(), place);
        hosts.add(report.host());
    }

    int hosts() {
        return hosts.size();
    }

    void print(Page page) {
        if (!hosts.isEmpty()) page.heading("Failures");
        places.forEach((place, all) -> {
            String where = " at \"" + place.task() + "\" (" + place.origin() + ")";
            page.text(2, Colour.RED, place.verdict().word() + " " + NodeSet.fold(all) + where);
            requireNonNull(texts.get(place)).forEach((text, some) -> {
                if (some.equals(all)) page.verbatim(4, Colour.PLAIN, text);
                else page.saidBy(4, Colour.PLAIN, some, text);
            });
        });
    }
}
