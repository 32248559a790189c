package hpcplay.module.hpc.users;

import hpcplay.host.file.HostPath;
import hpcplay.host.system.PublicKey;
import hpcplay.host.system.User;
import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Turns the lists and what the hosts have into what every host is to have, or refuses with all that is against it. */
final class UsersPlan {
    /** An account that another role is about to make. */
    record ServiceAccount(String name, long uid, long gid) {}

    private final Declarations declared;
    private final List<HostAccounts> hosts;
    private final HostPath homes;
    private final Findings findings = new Findings();
    private final Ledger remembered;
    private final Ledger ledger = Ledger.empty();
    private final IdSpace uids;
    private final IdSpace gids;
    private final GroupPlanner groups;
    private final UserPlanner users;
    private final List<String> forgotten;

    UsersPlan(Declarations declared, List<HostAccounts> hosts, HostPath homes) {
        this.declared = declared;
        this.hosts = hosts;
        this.homes = homes;
        this.remembered = Ledger.of(hosts);
        this.forgotten = declared.forgotten();
        this.uids = IdSpace.ofUsers(hosts, findings);
        this.gids = IdSpace.ofGroups(hosts, findings);
        this.groups = new GroupPlanner(gids, remembered, findings);
        this.users = new UserPlanner(hosts, remembered, uids, groups, findings);
    }

    /** The variable {@code cluster_users_plan}. */
    Value decide(List<ServiceAccount> services) {
        declared.mistakes().forEach(findings::refuse);
        services.forEach(this::reserve);
        declared.users(DeclaredUser.State.FORGOTTEN).forEach(this::checkForgotten);
        removedUsers().forEach(user -> users.removed(user, homes).ifPresent(this::reserve));
        settlePresentUsers();
        HomeClashes.find(ledger, hosts, uids, findings);
        List<String> notes = findings.verdict();
        return Fields.of(
                "ledger", ledger.text(),
                "groups", groups.local(),
                "logins", logins(),
                "forgotten", forgotten,
                "homes", homesByFolder(),
                "notes", notes);
    }

    private void reserve(ServiceAccount service) {
        uids.reserve(service.uid(), service.name(), "");
        gids.reserve(service.gid(), service.name(), "");
        if (declared.users().stream().anyMatch(user -> user.name().equals(service.name()))) {
            findings.refuse(service.name() + " is the name of a service's account, and cannot be listed");
        }
    }

    private void reserve(Ledger.Member removed) {
        ledger.users().put(removed.name(), removed);
        String reason = ", who was removed and may still own files; choose another, or list " + removed.name()
                + " with 'state: forgotten'";
        uids.reserve(removed.uid(), removed.name(), reason);
        if (removed.gid() == removed.uid()) gids.reserve(removed.gid(), removed.name(), reason);
    }

    private void checkForgotten(DeclaredUser user) {
        for (HostAccounts host : hosts) {
            users.mayLoseAccess(user, host.allLocalUsers().named(user.name()).map(Table.Entry::id));
        }
    }

    /** The account that hpcplay logs in with is only let go of when its entry is dropped. */
    private List<DeclaredUser> removedUsers() {
        List<DeclaredUser> removed = new ArrayList<>(declared.users(DeclaredUser.State.ABSENT));
        // An entry with a mistake must not pass for a dropped one.
        if (!declared.mistakes().isEmpty()) return removed;
        Set<String> dropped = new TreeSet<>(remembered.users().keySet());
        declared.users().forEach(user -> dropped.remove(user.name()));
        for (String name : dropped) {
            if (!users.isDeployer(name)) removed.add(DeclaredUser.dropped(name));
            else
                findings.note(List.of(), name + " is no longer listed, but stays open because hpcplay logs in with it");
        }
        return removed;
    }

    /** Ids that are given go first, so that those which are chosen avoid them. */
    private void settlePresentUsers() {
        List<DeclaredUser> present = declared.users(DeclaredUser.State.PRESENT);
        List<DeclaredGroup> named = declared.allGroups();
        uids.refuseOtherSpellings(present.stream().map(DeclaredUser::name).toList());
        gids.refuseOtherSpellings(named.stream().map(DeclaredGroup::name).toList());
        named.stream().filter(group -> groups.knownGid(group).isPresent()).forEach(groups::settle);
        present.forEach(user ->
                users.present(user, homes).ifPresent(member -> ledger.users().put(user.name(), member)));
        named.forEach(groups::settle);
        ledger.directoryGroups().putAll(groups.directory());

        SubordinateIds subordinate = new SubordinateIds(hosts, ledger.users().values(), forgotten, findings);
        for (DeclaredUser user : present) {
            ledger.users()
                    .computeIfPresent(
                            user.name(),
                            (name, member) -> subordinate.assign(member).in(groups.joinable(user, member.gid())));
            if (!user.keys().stream().allMatch(PublicKey::intact)) {
                findings.note(
                        List.of(), "a key of " + user.name() + " is damaged or cut short, so sshd will ignore it");
            }
        }
    }

    /** What the entries say of the rest of a line of /etc/passwd. */
    private Map<String, Value> logins() {
        Map<String, Value> logins = new LinkedHashMap<>();
        for (DeclaredUser user : declared.users(DeclaredUser.State.PRESENT)) {
            Map<String, String> login = new LinkedHashMap<>();
            user.comment().ifPresent(comment -> login.put("comment", comment));
            user.shell().ifPresent(shell -> login.put("shell", shell));
            if (!login.isEmpty()) logins.put(user.name(), Values.from(login));
        }
        return logins;
    }

    /** By the folder that they lie in, which decides the host that may write to them. */
    private Map<String, List<Value>> homesByFolder() {
        Map<String, Home> byPath = new TreeMap<>();
        Stream.concat(
                        forgotten.stream().flatMap(name -> remembered.find(name).stream()),
                        ledger.users().values().stream())
                .forEach(member -> byPath.put(member.home(), new Home(member.account(), false, List.of())));
        for (DeclaredUser user : declared.users(DeclaredUser.State.PRESENT)) {
            User account = ledger.find(user.name()).orElseThrow().account();
            List<String> keys = user.keys().stream().map(PublicKey::line).toList();
            byPath.put(account.home(), new Home(account, user.createHome(), keys));
        }
        Map<String, List<Value>> byFolder = new TreeMap<>();
        byPath.forEach((path, home) -> byFolder.computeIfAbsent(
                        HostPath.of(path).parent().toString(), folder -> new ArrayList<>())
                .add(home.value()));
        return byFolder;
    }
}
