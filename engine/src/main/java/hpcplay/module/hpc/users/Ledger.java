package hpcplay.module.hpc.users;

import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.host.system.User;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What every host remembers of the users that were ever listed. It tells a dropped user from one that was never ours,
 * keeps their ids from others, and knows a directory's names while the directory is down.
 *
 * @param directoryGroups gids by name
 */
record Ledger(Map<String, Member> users, Map<String, Long> directoryGroups) {
    static final HostPath FILE = HostPath.of("/var/lib/hpcplay/users");

    private static final String HEADER = "# Written by hpcplay: the users that cluster_users lists or has listed.";
    private static final Pattern USER = Pattern.compile(
            "user:[^:]+:(local|directory):(listed|removed)(:\\d{1,10}){2}:[^:]*:(\\d{1,10}\\+\\d{1,10})?:[^:]*");
    private static final Pattern GROUP = Pattern.compile("directory group:[^:]+:\\d{1,10}");

    /** The groups are those that hpcplay has put the user in. */
    record Member(
            String name,
            boolean inDirectory,
            boolean listed,
            long uid,
            long gid,
            String home,
            Optional<IdRange> subordinateIds,
            List<String> groups) {
        Member removed() {
            return new Member(name, inDirectory, false, uid, gid, home, subordinateIds, List.of());
        }

        Member with(IdRange range) {
            return new Member(name, inDirectory, listed, uid, gid, home, Optional.of(range), groups);
        }

        Member in(List<String> others) {
            return new Member(name, inDirectory, listed, uid, gid, home, subordinateIds, others);
        }

        User account() {
            return new User(name, Optional.of(uid), Optional.of(gid), "", home, "");
        }

        private String line() {
            return String.join(
                    ":",
                    "user",
                    name,
                    inDirectory ? "directory" : "local",
                    listed ? "listed" : "removed",
                    Long.toString(uid),
                    Long.toString(gid),
                    home,
                    subordinateIds
                            .map(range -> range.first() + "+" + range.count())
                            .orElse(""),
                    String.join(",", groups));
        }

        private static Member of(List<String> fields) {
            return new Member(
                    fields.get(1),
                    fields.get(2).equals("directory"),
                    fields.get(3).equals("listed"),
                    Long.parseLong(fields.get(4)),
                    Long.parseLong(fields.get(5)),
                    fields.get(6),
                    Optional.of(fields.get(7).split("\\+", -1))
                            .filter(parts -> parts.length == 2)
                            .map(parts -> new IdRange(Long.parseLong(parts[0]), Long.parseLong(parts[1]))),
                    fields.get(8).isEmpty() ? List.of() : List.of(fields.get(8).split(",", -1)));
        }
    }

    static Ledger empty() {
        return new Ledger(new TreeMap<>(), new TreeMap<>());
    }

    static Ledger parse(List<String> lines, String place) {
        Ledger ledger = empty();
        for (String line : lines) {
            List<String> fields = List.of(line.split(":", -1));
            if (USER.matcher(line).matches()) {
                ledger.users.put(fields.get(1), Member.of(fields));
            } else if (GROUP.matcher(line).matches()) {
                ledger.directoryGroups.put(fields.get(1), Long.parseLong(fields.get(2)));
            } else if (!line.startsWith("#")) {
                throw new HostFailure("%s on %s is damaged at '%s'; delete it, and the next run copies another host's"
                        .formatted(FILE, place, line));
            }
        }
        return ledger;
    }

    /** All that any of the hosts remembers. The first has the say. */
    static Ledger of(List<HostAccounts> hosts) {
        Ledger all = empty();
        Set<List<String>> seen = new HashSet<>();
        for (HostAccounts host : hosts) {
            if (!seen.add(host.report().lines("ledger"))) continue;
            Ledger own = host.ledger();
            own.users.forEach(all.users::putIfAbsent);
            own.directoryGroups.forEach(all.directoryGroups::putIfAbsent);
        }
        return all;
    }

    Optional<Member> find(String name) {
        return Optional.ofNullable(users.get(name));
    }

    String text() {
        StringBuilder text = new StringBuilder(HEADER + "\n");
        users.values().forEach(member -> text.append(member.line()).append('\n'));
        directoryGroups.forEach((name, gid) -> text.append("directory group:" + name + ":" + gid + "\n"));
        return text.toString();
    }
}
