package hpcplay.module.hpc.users;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The uids or the gids of the whole cluster, in which one name has one id and one id has one name. */
final class IdSpace {
    /** The reason is for messages. */
    private record Holder(String name, String reason) {}

    private final String kind;
    private final String idName;
    private final List<HostAccounts> hosts;
    private final Function<HostAccounts, Database> database;
    private final Findings findings;
    private final Map<Long, Holder> holders = new HashMap<>();

    private IdSpace(
            String kind,
            String idName,
            List<HostAccounts> hosts,
            Function<HostAccounts, Database> database,
            Findings findings) {
        this.kind = kind;
        this.idName = idName;
        this.hosts = hosts;
        this.database = database;
        this.findings = findings;
    }

    static IdSpace ofUsers(List<HostAccounts> hosts, Findings findings) {
        return new IdSpace("user", "uid", hosts, HostAccounts::users, findings);
    }

    static IdSpace ofGroups(List<HostAccounts> hosts, Findings findings) {
        return new IdSpace("group", "gid", hosts, HostAccounts::groups, findings);
    }

    Optional<Table.Entry> inDirectory(String name) {
        return first(found -> found.directory().named(name));
    }

    /** The entry that the others must agree with: a directory's, or else the first host's. */
    Optional<Table.Entry> existing(String name) {
        return inDirectory(name).or(() -> first(found -> found.local().named(name)));
    }

    Optional<Table.Entry> numbered(long id) {
        return first(found -> found.numbered(id));
    }

    boolean isFree(long id) {
        return !holders.containsKey(id) && numbered(id).isEmpty();
    }

    /** Keeps an id from others, whether or not any host has it. */
    void reserve(long id, String name, String reason) {
        holders.putIfAbsent(id, new Holder(name, reason));
    }

    /** Takes an id for a name, and finds all that is against it. */
    void claim(String name, long id, boolean inDirectory) {
        Holder holder = holders.computeIfAbsent(id, free -> new Holder(name, ""));
        if (!holder.name().equals(name)) {
            findings.refuse("%s cannot have the %s %d, which belongs to %s%s"
                    .formatted(name, idName, id, holder.name(), holder.reason()));
        }
        if (!inDirectory && !Names.canBeLocal(name)) {
            findings.refuse(
                    "no directory has the %s '%s', and a local one has up to 32 characters, without spaces or '@'"
                            .formatted(kind, name));
        }
        for (HostAccounts host : hosts) {
            Database found = database.apply(host);
            compare(host, found.local(), "", name, id, holder);
            compare(host, found.directory(), " in the directory", name, id, holder);
            if (inDirectory) noteReach(host, found, name);
        }
    }

    /** A directory may answer to "alice" with "Alice" or "alice@example.org", which a local alice would hide. */
    void refuseOtherSpellings(Collection<String> names) {
        Map<String, String> byPlainName = new HashMap<>();
        names.forEach(name -> byPlainName.put(name.toLowerCase(Locale.ROOT), name));
        for (HostAccounts host : hosts) {
            Table directory = database.apply(host).directory();
            for (Table.Entry entry : directory.entries()) {
                String listed = byPlainName.get(entry.name().split("@", 2)[0].toLowerCase(Locale.ROOT));
                if (listed != null && directory.named(listed).isEmpty()) {
                    findings.refuse(
                            host,
                            "the directory calls the %s %s '%s'; list that name".formatted(kind, listed, entry.name()));
                }
            }
        }
    }

    private void compare(HostAccounts host, Table table, String place, String name, long id, Holder holder) {
        Optional<Table.Entry> own = table.named(name);
        own.filter(entry -> entry.id() != id)
                .ifPresent(entry -> findings.refuse(
                        host,
                        "the %s %s has the %s %d%s, not %d; list that id, or renumber the %s and its files"
                                .formatted(kind, name, idName, entry.id(), place, id, kind)));
        table.numbered(id)
                .filter(entry -> !entry.name().equals(name) && !entry.name().equals(holder.name()))
                .ifPresent(entry -> findings.refuse(
                        host,
                        "the %s %d of %s belongs to the %s %s%s; list an id that is free on all hosts"
                                .formatted(idName, id, name, kind, entry.name(), place)));
    }

    private void noteReach(HostAccounts host, Database found, String name) {
        if (found.named(name).isEmpty()) {
            findings.note(
                    host,
                    ("the %s %s is unknown, and is not made locally because it comes from a directory; see that the"
                                    + " host reaches the directory, or set 'local: true' if it has left it")
                            .formatted(kind, name));
        } else if (found.local().named(name).isPresent() && inDirectory(name).isPresent()) {
            findings.note(
                    host, "a local %s %s hides the directory's; remove it with %sdel".formatted(kind, name, kind));
        }
    }

    private Optional<Table.Entry> first(Function<Database, Optional<Table.Entry>> lookUp) {
        for (HostAccounts host : hosts) {
            Optional<Table.Entry> entry = lookUp.apply(database.apply(host));
            if (entry.isPresent()) return entry;
        }
        return Optional.empty();
    }
}
