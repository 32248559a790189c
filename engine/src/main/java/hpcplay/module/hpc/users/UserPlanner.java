package hpcplay.module.hpc.users;

import hpcplay.host.file.HostPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides what each user is on all hosts, from their entry, from what the hosts have, and from the ledger. */
final class UserPlanner {
    private final List<HostAccounts> hosts;
    private final Ledger remembered;
    private final IdSpace uids;
    private final GroupPlanner groups;
    private final Findings findings;
    private final Map<String, List<String>> hostsByDeployer = new HashMap<>();

    UserPlanner(List<HostAccounts> hosts, Ledger remembered, IdSpace uids, GroupPlanner groups, Findings findings) {
        this.hosts = hosts;
        this.remembered = remembered;
        this.uids = uids;
        this.groups = groups;
        this.findings = findings;
        hosts.forEach(host -> hostsByDeployer
                .computeIfAbsent(host.deployer(), name -> new ArrayList<>())
                .add(host.host()));
    }

    boolean isDeployer(String name) {
        return hostsByDeployer.containsKey(name);
    }

    /** The user's ids and home. Their other groups are settled later, once all given ids are taken. */
    Optional<Ledger.Member> present(DeclaredUser user, HostPath homes) {
        String name = user.name();
        Optional<Ledger.Member> known = known(name);
        Optional<Long> uid = user.uid().or(() -> known.map(Ledger.Member::uid));
        if (uid.isEmpty()) {
            findings.refuse("the user " + name + " needs a 'uid', because no host and no directory has the account");
            return Optional.empty();
        }
        if (isSystem(name, uid.get())) return Optional.empty();
        boolean served = uids.inDirectory(name).isPresent();
        if (served && user.local()) findings.refuse("the user " + name + " is in a directory, so cannot be local");
        boolean inDirectory = served
                || (!user.local() && known.filter(Ledger.Member::inDirectory).isPresent());
        uids.claim(name, uid.get(), inDirectory);
        checkShell(user);

        Optional<IdRange> range = known.flatMap(Ledger.Member::subordinateIds);
        if (inDirectory) {
            Ledger.Member account = known.orElseThrow();
            refuseWhatTheDirectoryDecides(user, account);
            return Optional.of(
                    new Ledger.Member(name, true, true, uid.get(), account.gid(), account.home(), range, List.of()));
        }
        long gid = primaryGid(user, uid.get(), known.filter(account -> account.uid() == uid.get()));
        String home = user.home()
                .or(() -> known.map(Ledger.Member::home))
                .orElse(homes.resolve(name).toString());
        Ledger.Member member = new Ledger.Member(name, false, true, uid.get(), gid, home, range, List.of());
        hosts.forEach(host -> compare(user, member, host));
        return Optional.of(member);
    }

    /** Empty if there is nothing to end and no id to keep. */
    Optional<Ledger.Member> removed(DeclaredUser user, HostPath homes) {
        String name = user.name();
        // An account of this name with another uid is somebody else's.
        Optional<Ledger.Member> known = remembered.find(name).or(() -> known(name));
        if (!mayLoseAccess(user, known.map(Ledger.Member::uid))) return Optional.empty();
        Optional<Ledger.Member> member = known.map(Ledger.Member::removed)
                .or(() -> user.uid()
                        .map(uid -> new Ledger.Member(
                                name,
                                false,
                                false,
                                uid,
                                uid,
                                homes.resolve(name).toString(),
                                Optional.empty(),
                                List.of())));
        boolean newlyRemoved = remembered.find(name).map(Ledger.Member::listed).orElse(true);
        if (newlyRemoved && member.filter(Ledger.Member::inDirectory).isPresent()) {
            findings.note(
                    List.of(),
                    name + " loses the keys and groups that were listed, but only the directory can close the account");
        }
        return member;
    }

    /** Refuses to take away a system's account, hpcplay's own, or one that is not the one meant. */
    boolean mayLoseAccess(DeclaredUser user, Optional<Long> heldUid) {
        String name = user.name();
        if (isDeployer(name)) {
            findings.refuse(
                    hostsByDeployer.getOrDefault(name, List.of()),
                    "hpcplay logs in as " + name + ", who therefore cannot be removed; log in with another account");
            return false;
        }
        if (heldUid.isEmpty()) return true;
        long uid = heldUid.get();
        if (user.uid().filter(given -> given != uid).isPresent()) {
            findings.refuse("the user %s, who is to be removed, has the uid %d, not %d"
                    .formatted(name, uid, user.uid().get()));
            return false;
        }
        return !isSystem(name, uid);
    }

    /** The account as the hosts have it, or else as they remember it. */
    private Optional<Ledger.Member> known(String name) {
        Optional<Ledger.Member> earlier = remembered.find(name);
        return uids.existing(name)
                .map(entry -> new Ledger.Member(
                        name,
                        uids.inDirectory(name).isPresent(),
                        true,
                        entry.id(),
                        entry.primaryGid(),
                        entry.home(),
                        earlier.flatMap(Ledger.Member::subordinateIds),
                        List.of()))
                .or(() -> earlier);
    }

    private boolean isSystem(String name, long uid) {
        if (Names.isOrdinary(uid)) return false;
        findings.refuse("%s is an account of the system, with the uid %d, and cannot be listed".formatted(name, uid));
        return true;
    }

    /** A gid names the user's own group, unless it is that of a listed group or the one that the account has. */
    private long primaryGid(DeclaredUser user, long uid, Optional<Ledger.Member> known) {
        if (user.group().isPresent())
            return groups.settle(DeclaredGroup.named(user.group().get()));
        Optional<Long> held = known.map(Ledger.Member::gid);
        long gid = user.gid().or(() -> held).orElse(uid);
        Optional<String> listed = user.gid().flatMap(groups::nameOf);
        Optional<String> existing = held.filter(id -> id == gid).flatMap(id -> groupBeside(user.name(), id));
        return groups.settle(new DeclaredGroup(listed.or(() -> existing).orElse(user.name()), Optional.of(gid), false));
    }

    /** What the gid is called on the first host that has the user. */
    private Optional<String> groupBeside(String user, long gid) {
        return hosts.stream()
                .filter(host -> host.users().named(user).isPresent())
                .findFirst()
                .flatMap(host -> host.groups().numbered(gid))
                .map(Table.Entry::name);
    }

    private void compare(DeclaredUser user, Ledger.Member wanted, HostAccounts host) {
        Optional<Table.Entry> found = host.users().local().named(user.name());
        if (found.isEmpty()) {
            if (groups.directory().containsValue(wanted.gid())
                    && host.groups().numbered(wanted.gid()).isEmpty()) {
                findings.refuse(
                        host, user.name() + " cannot be made while the directory does not give their primary group");
            }
            return;
        }
        Table.Entry entry = found.get();
        if (entry.id() == wanted.uid() && entry.primaryGid() != wanted.gid()) {
            findings.refuse(
                    host,
                    "the primary group of %s is %d, not %d; list that gid, or change it with 'usermod -g'"
                            .formatted(user.name(), entry.primaryGid(), wanted.gid()));
        }
        if (entry.home().equals(wanted.home())) return;
        if (user.name().equals(host.deployer())) {
            if (user.home().isPresent()) {
                findings.note(host, "hpcplay logs in as %s, whose home stays %s".formatted(user.name(), entry.home()));
            }
        } else if (user.home().isEmpty()) {
            findings.refuse(
                    host,
                    "the home of %s is %s, and elsewhere %s; set 'home'"
                            .formatted(user.name(), entry.home(), wanted.home()));
        }
    }

    private void checkShell(DeclaredUser user) {
        if (user.shell().isEmpty()) return;
        String shell = user.shell().get();
        for (HostAccounts host : hosts) {
            boolean missing = host.lacksShell(shell);
            if (host.deployer().equals(user.name()) && (missing || shell.matches(".*/(nologin|false)"))) {
                findings.refuse(
                        host, "hpcplay logs in as %s, and could not with the shell %s".formatted(user.name(), shell));
            } else if (missing) {
                findings.note(host, "the shell " + shell + " is not installed, so its users cannot log in there");
            }
        }
    }

    private void refuseWhatTheDirectoryDecides(DeclaredUser user, Ledger.Member account) {
        Optional<Table.Entry> entry = uids.inDirectory(user.name());
        Map<String, Boolean> differs = new LinkedHashMap<>();
        differs.put("gid", differ(user.gid(), Optional.of(account.gid())));
        differs.put(
                "group",
                differ(
                        user.group()
                                .flatMap(name -> groups.knownGid(DeclaredGroup.named(name))
                                        .or(() -> Optional.of(-1L))),
                        Optional.of(account.gid())));
        differs.put("home", differ(user.home(), Optional.of(account.home())));
        differs.put("shell", differ(user.shell(), entry.map(Table.Entry::shell)));
        differs.put("comment", differ(user.comment(), entry.map(Table.Entry::comment)));
        differs.forEach((key, different) -> {
            if (different) {
                findings.refuse("the user %s comes from a directory, which has another '%s'; leave the key out"
                        .formatted(user.name(), key));
            }
        });
    }

    private static boolean differ(Optional<?> listed, Optional<?> actual) {
        return listed.isPresent() && actual.isPresent() && !listed.equals(actual);
    }
}
