package hpcplay.module.packaging;

import hpcplay.host.Difference;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a run of pip is expected to do, judged by names and versions alone.
 *
 * @param notes empty if it should find nothing to do
 * @param after the packages that it should leave, without their dependencies
 */
record PipForecast(List<Difference.Note> notes, Map<String, String> after) {
    private static final String UNKNOWN = Value.Unknown.PLACEHOLDER;

    /** @param renewing whether pip may replace a package that meets its requirement */
    static PipForecast install(List<PipRequirement> wanted, boolean renewing, Map<String, String> before) {
        List<Difference.Note> notes = new ArrayList<>();
        Map<String, String> after = new TreeMap<>(before);
        for (PipRequirement requirement : wanted) {
            Optional<String> name = requirement.name();
            Optional<String> old = name.map(before::get);
            String version = requirement.pinned().orElse(UNKNOWN);
            if (name.isEmpty()) {
                notes.add(unsure());
            } else if (renewing || old.filter(requirement::admits).isEmpty()) {
                notes.add(note(name.get(), old.map(known -> known + " -> ").orElse("install ") + version));
                after.put(name.get(), version);
            }
        }
        return new PipForecast(notes.stream().distinct().toList(), after);
    }

    /** pip removes a package whatever version the requirement has. */
    static PipForecast remove(List<PipRequirement> unwanted, Map<String, String> before) {
        List<Difference.Note> notes = new ArrayList<>();
        Map<String, String> after = new TreeMap<>(before);
        for (PipRequirement requirement : unwanted) {
            Optional<String> name = requirement.name();
            if (name.isEmpty()) notes.add(unsure());
            name.map(after::remove).ifPresent(version -> notes.add(note(name.get(), "remove " + version)));
        }
        return new PipForecast(notes.stream().distinct().toList(), after);
    }

    /** The text is not shown, because a URL may hold a password. */
    private static Difference.Note unsure() {
        return note("from a file or URL", UNKNOWN);
    }

    private static Difference.Note note(String name, String phrase) {
        return new Difference.Note("package " + name + " (pip)", phrase);
    }
}
