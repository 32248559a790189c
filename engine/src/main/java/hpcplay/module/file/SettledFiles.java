package hpcplay.module.file;

import static java.util.Objects.requireNonNull;

import hpcplay.host.file.HostPath;
import hpcplay.host.file.Markings;
import hpcplay.host.file.Mode;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.TreeCensus;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the files of a large tree that the host has already, as the task wants them, without a question for each. */
record SettledFiles(Placement placement, HostPath root) {
    /** The files that the same attributes are wanted for, and that have the same. */
    private record Kind(Optional<Mode> sourceMode, String likeness) {}

    /** Gives the names of some or all of them. The sources are by name, relative to the root. */
    Set<String> among(Map<String, Placement.Source> sources) {
        if (!FileParameters.ownership(placement.arguments()).markings().equals(Markings.NONE)) return Set.of();
        Collection<List<String>> kinds = withSameContent(sources).values();
        placement
                .draft()
                .prefetch(kinds.stream().map(names -> query(names.get(0))).toList());
        Set<String> settled = new HashSet<>();
        for (List<String> names : kinds) {
            Placement trial = new Placement(new Draft(placement.draft()), placement.arguments());
            trial.put(root.resolve(names.get(0)), requireNonNull(sources.get(names.get(0))), false);
            if (trial.draft().isEmpty()) settled.addAll(names);
        }
        return settled;
    }

    private Map<Kind, List<String>> withSameContent(Map<String, Placement.Source> sources) {
        List<TreeCensus> parts = TreeCensus.of(root, List.copyOf(sources.keySet()));
        placement.draft().prefetch(parts);
        Map<Kind, List<String>> kinds = new HashMap<>();
        for (TreeCensus part : parts) {
            placement.draft().observe(part).forEach((name, entry) -> {
                Placement.Source source = sources.get(name);
                if (source != null && source.content().checksum().equals(Optional.of(entry.checksum())))
                    kinds.computeIfAbsent(new Kind(source.mode(), entry.likeness()), kind -> new ArrayList<>())
                            .add(name);
            });
        }
        return kinds;
    }

    private PathQuery query(String name) {
        return PathQuery.checksum(root.resolve(name));
    }
}
