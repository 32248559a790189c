package hpcplay.module.hpc.storage;

import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The hosts that have data to move to one share. */
record Move(String path, List<Surveyed> movers, List<Surveyed> hosts) {
    static Optional<Move> of(String path, List<Surveyed> hosts) {
        List<Surveyed> movers = hosts.stream()
                .filter(host -> !host.data(path).names().isEmpty())
                .toList();
        return movers.isEmpty() ? Optional.empty() : Optional.of(new Move(path, movers, hosts));
    }

    /** Files keep their owners' numbers, so each number must mean one account on all hosts. */
    List<String> ownerClashes() {
        Set<String> clashes = new LinkedHashSet<>();
        for (Surveyed mover : movers) {
            Fields data = mover.data(path);
            for (String entry : data.names()) {
                String uid = data.text(entry);
                mover.nameOf(uid)
                        .ifPresent(owner -> hosts.stream()
                                .filter(other -> other.nameOf(uid)
                                        .filter(name -> !name.equals(owner))
                                        .isPresent())
                                .findFirst()
                                .ifPresent(other -> clashes.add(
                                        "On %s, %s/%s belongs to %s, but on %s that uid, %s, is %s's. Give each account one uid on all nodes first."
                                                .formatted(
                                                        mover.name(),
                                                        path,
                                                        entry,
                                                        owner,
                                                        other.name(),
                                                        uid,
                                                        other.nameOf(uid).orElseThrow()))));
            }
        }
        return List.copyOf(clashes);
    }

    /** Only the "repeated" names, and those that the share has too, can be in conflict. */
    Value value() {
        Map<String, List<String>> namesByHost = new LinkedHashMap<>();
        Set<String> names = new TreeSet<>();
        Set<String> repeated = new TreeSet<>();
        for (Surveyed mover : movers) {
            namesByHost.put(mover.name(), mover.data(path).names());
            for (String name : mover.data(path).names()) {
                if (!names.add(name)) repeated.add(name);
            }
        }
        return Fields.of(
                "path", path, "hosts", namesByHost, "names", List.copyOf(names), "repeated", List.copyOf(repeated));
    }
}
