package hpcplay.module.hpc.users;

import hpcplay.host.Command;
import hpcplay.host.system.Group;
import hpcplay.host.system.GroupEntry;
import hpcplay.host.system.Memberships;
import hpcplay.host.system.User;
import hpcplay.host.system.UserEntry;
import hpcplay.module.hpc.Fields;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The commands that bring one host's accounts in line with the plan. Each can be repeated. */
final class AccountCommands {
    /** The expiry date of a closed account. It is not the usual day 1, so an administrator's own lock is left alone. */
    static final LocalDate CLOSED_ON = LocalDate.ofEpochDay(2);

    /** What the plan wants. The logins have the comment and the shell of the users whose entries name them. */
    record Wanted(Ledger ledger, Map<String, Long> groups, Map<String, Value> logins, List<String> forgotten) {
        Optional<String> login(String user, String key) {
            return Optional.ofNullable(logins.get(user))
                    .flatMap(login -> new Fields(user, login).find(key))
                    .map(PythonText::str);
        }
    }

    record Shells(String usual, String closed) {}

    private final Wanted wanted;
    private final HostAccounts host;
    private final Shells shells;

    AccountCommands(Wanted wanted, HostAccounts host, Shells shells) {
        this.wanted = wanted;
        this.host = host;
        this.shells = shells;
    }

    /** All that takes something away. It needs the host's old ledger, so it comes before the new one is written. */
    Optional<Command> revocations() {
        CommandBatch batch = new CommandBatch();
        Table local = host.allLocalUsers();
        wanted.forgotten().forEach(name -> local.named(name).ifPresent(entry -> delete(entry, batch)));
        for (Ledger.Member before : host.ledger().users().values()) {
            List<String> kept = wanted.ledger()
                    .find(before.name())
                    .map(Ledger.Member::groups)
                    .orElse(List.of());
            // Any group may be the one that lets hpcplay's own account use sudo.
            if (before.name().equals(host.deployer())) continue;
            before.groups().stream()
                    .filter(group -> !kept.contains(group) && isMember(before.name(), group))
                    .forEach(group -> leave(before.name(), group, batch));
        }
        for (Ledger.Member user : wanted.ledger().users().values()) {
            local.named(user.name())
                    .filter(entry -> !user.listed() && entry.id() == user.uid())
                    .filter(entry ->
                            !host.isClosed(user.name()) || !entry.shell().equals(shells.closed()))
                    .ifPresent(entry -> batch.add(
                            Shell.of("usermod", "-e", CLOSED_ON.toString(), "-s", shells.closed())
                                    .operands(user.name()),
                            "user " + user.name(),
                            "close the account; its files and its uid stay"));
        }
        return batch.command();
    }

    /** All that gives something. It comes after the new ledger, so that a run which is cut short forgets nothing. */
    Optional<Command> grants() {
        CommandBatch batch = new CommandBatch();
        wanted.groups().forEach((name, gid) -> {
            if (host.groups().named(name).isEmpty()) createGroup(name, gid, batch);
        });
        for (Ledger.Member user : wanted.ledger().users().values()) {
            if (!user.listed()) continue;
            if (host.users().named(user.name()).isEmpty()) {
                if (!user.inDirectory()) create(user, batch);
                continue;
            }
            host.users().local().named(user.name()).ifPresent(entry -> modify(user, entry, batch));
            user.groups().stream()
                    .filter(group -> !isMember(user.name(), group))
                    .forEach(group -> batch.add(
                            Shell.of("gpasswd", "-a", user.name()).operands(group),
                            "user " + user.name(),
                            "join " + group));
        }
        return batch.command();
    }

    private boolean isMember(String user, String group) {
        return host.groups()
                .local()
                .named(group)
                .filter(entry -> entry.members().contains(user))
                .isPresent();
    }

    private static void leave(String user, String group, CommandBatch batch) {
        batch.add(
                Shell.script(
                        "{ ! getent group {} | cut -d: -f4 | tr , '\\n' | grep -qxF {} || gpasswd -d {} -- {}; }",
                        group,
                        user,
                        user,
                        group),
                "user " + user,
                "leave " + group);
    }

    private static void delete(Table.Entry user, CommandBatch batch) {
        batch.add(
                Shell.script("{ ! getent -s files passwd {} || userdel -- {}; }", user.name(), user.name()),
                "user " + user.name(),
                "delete the account and free the uid " + user.id() + "; its files stay");
        batch.causing(new UserEntry(user.name()), Optional.empty());
    }

    private static void createGroup(String name, long gid, CommandBatch batch) {
        batch.add(
                Shell.script("{ getent group {} || groupadd -g {} -- {}; }", name, gid, name),
                "group " + name,
                "create with gid " + gid);
        Optional<Group> group = Optional.of(new Group(name, Optional.of(gid)));
        batch.causing(new GroupEntry(name), group);
        batch.causing(new GroupEntry(Long.toString(gid)), group);
    }

    private void create(Ledger.Member user, CommandBatch batch) {
        String name = user.name();
        String comment = wanted.login(name, "comment").orElse("");
        String shell = wanted.login(name, "shell").orElse(shells.usual());
        // useradd would give each host's next free subordinate ids. "*" is no password, yet not a lock to sshd.
        Shell add = Shell.of("useradd", "-M", "-K", "SUB_UID_COUNT=0", "-K", "SUB_GID_COUNT=0", "-p", "*")
                .args(List.of("-u", user.uid(), "-g", user.gid(), "-d", user.home(), "-s", shell, "-c", comment))
                .option("-G", Optional.of(String.join(",", user.groups())).filter(list -> !list.isEmpty()))
                .operands(name);
        batch.add(
                Shell.script("{ getent passwd {} || {}; }", name, add),
                "user " + name,
                "create with uid " + user.uid()
                        + (user.groups().isEmpty() ? "" : ", in " + String.join(", ", user.groups())));
        Optional<User> account = Optional.of(
                new User(name, Optional.of(user.uid()), Optional.of(user.gid()), comment, user.home(), shell));
        batch.causing(new UserEntry(name), account);
        batch.causing(new UserEntry(Long.toString(user.uid())), account);
        batch.causing(new Memberships(name), user.groups());
    }

    /** A shell or a comment that the entry does not name is the user's to choose. */
    private void modify(Ledger.Member user, Table.Entry entry, CommandBatch batch) {
        String name = user.name();
        boolean closed = host.isClosed(name);
        Optional<String> shell = wanted.login(name, "shell")
                .or(() -> Optional.of(shells.usual()).filter(usual -> closed))
                .filter(other -> !other.equals(entry.shell()));
        Optional<String> comment = wanted.login(name, "comment").filter(other -> !other.equals(entry.comment()));
        // hpcplay's own account may have been given a local home, and its way in lies there.
        Optional<String> home =
                Optional.of(user.home()).filter(other -> !other.equals(entry.home()) && !name.equals(host.deployer()));

        List<String> phrases = new ArrayList<>();
        if (closed) phrases.add("open the account again");
        shell.ifPresent(other -> phrases.add("shell " + entry.shell() + " -> " + other));
        comment.ifPresent(other -> phrases.add("comment '" + entry.comment() + "' -> '" + other + "'"));
        home.ifPresent(other -> phrases.add("home " + entry.home() + " -> " + other + "; no file is moved"));
        if (phrases.isEmpty()) return;
        Shell modify = Shell.of("usermod")
                .option("-e", Optional.of("").filter(never -> closed))
                .option("-s", shell)
                .option("-c", comment)
                .option("-d", home)
                .operands(name);
        batch.add(modify, "user " + name, String.join("; ", phrases));
    }
}
