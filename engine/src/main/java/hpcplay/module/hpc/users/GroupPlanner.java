package hpcplay.module.hpc.users;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Decides the one gid of each group, and whether hosts are to have the group in their own files. */
final class GroupPlanner {
    private final IdSpace gids;
    private final Ledger remembered;
    private final Findings findings;
    private final Map<String, Long> local = new LinkedHashMap<>();
    private final Map<String, Long> directory = new TreeMap<>();

    GroupPlanner(IdSpace gids, Ledger remembered, Findings findings) {
        this.gids = gids;
        this.remembered = remembered;
        this.findings = findings;
    }

    Map<String, Long> local() {
        return local;
    }

    Map<String, Long> directory() {
        return directory;
    }

    /** The gid that a group has been given, or has by its entry or on some host. Empty for one that is new. */
    Optional<Long> knownGid(DeclaredGroup group) {
        return gidOf(group.name())
                .or(group::gid)
                .or(() -> gids.existing(group.name()).map(Table.Entry::id))
                .or(() -> Optional.ofNullable(remembered.directoryGroups().get(group.name())));
    }

    /** Settles a group, choosing a gid if it has none. */
    long settle(DeclaredGroup group) {
        String name = group.name();
        long gid = knownGid(group).orElseGet(() -> choose(name));
        if (gidOf(name).isPresent()) {
            group.gid()
                    .filter(other -> other != gid)
                    .ifPresent(other -> findings.refuse(
                            "the group %s is to have both the gid %d and, as the user's own, %d; give the user 'group: %s'"
                                    .formatted(name, gid, other, name)));
            return gid;
        }
        boolean served = gids.inDirectory(name).isPresent();
        if (served && group.local()) findings.refuse("the group " + name + " is in a directory, so it cannot be local");
        boolean inDirectory = served || (remembered.directoryGroups().containsKey(name) && !group.local());
        (inDirectory ? directory : local).put(name, gid);
        gids.claim(name, gid, inDirectory);
        return gid;
    }

    /** The group that is settled with this gid. */
    Optional<String> nameOf(long gid) {
        return Stream.concat(local.entrySet().stream(), directory.entrySet().stream())
                .filter(entry -> entry.getValue() == gid)
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Those of the user's groups that hpcplay can put them in. A directory decides on the members of its own. */
    List<String> joinable(DeclaredUser user, long primaryGid) {
        for (String name : user.groups()) {
            gids.inDirectory(name)
                    .filter(group ->
                            group.id() != primaryGid && !group.members().contains(user.name()))
                    .ifPresent(group -> findings.note(
                            List.of(),
                            "the group %s comes from a directory, which does not list %s; add the member there"
                                    .formatted(name, user.name())));
        }
        return user.groups().stream().filter(local::containsKey).sorted().toList();
    }

    private Optional<Long> gidOf(String name) {
        return Optional.ofNullable(local.getOrDefault(name, directory.get(name)));
    }

    private long choose(String name) {
        List<Long> candidates = Names.gidsFor(name);
        // If all are taken, the claim on the first says so.
        return candidates.stream().filter(gids::isFree).findFirst().orElse(candidates.get(0));
    }
}
