package hpcplay.module.system;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.system.Group;
import hpcplay.host.system.GroupEntry;
import hpcplay.host.system.Memberships;
import hpcplay.host.system.User;
import hpcplay.host.system.UserDefaults;
import hpcplay.host.system.UserEntry;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The entry in /etc/passwd and the groups that a {@code user} task asks for, and the commands that bring them. */
final class WantedUser {
    static final Parameter<String> NAME =
            Parameters.accountName("The account.").aliases("user").required();
    static final Parameter<Boolean> CREATE_HOME = Parameter.bool("create_home", "Make the home if it is missing.")
            .aliases("createhome")
            .orElse(true);
    static final Parameter<String> SKELETON = Parameter.text("skeleton", "The folder that a new home is filled from.");

    private static final Parameter<Long> UID = Parameters.id("uid", "Its id.");
    private static final Parameter<Boolean> NON_UNIQUE =
            Parameters.flag("non_unique", "Allow a uid that another account has.");
    private static final Parameter<String> GROUP = Parameter.text("group", "Its primary group, by name or id.");
    private static final Parameter<List<String>> GROUPS = Parameter.list("groups", "Its other groups.");
    private static final Parameter<Boolean> APPEND =
            Parameters.flag("append", "Leave it in groups that are not listed.");
    private static final Parameter<String> COMMENT = Parameters.field("comment", "Its full name.");
    private static final Parameter<String> HOME =
            Parameters.matching("home", "Its home directory.", "an absolute path with no ':'", "/[^:\\n\\x00]*");
    private static final Parameter<Boolean> MOVE_HOME =
            Parameters.flag("move_home", "When home changes, move the old one there.");
    private static final Parameter<String> SHELL = Parameters.field("shell", "Its login shell.");
    private static final Parameter<Boolean> SYSTEM =
            Parameters.flag("system", "Give a new account an id from the system's range.");

    private static final Parameter<Long> UID_MIN = Parameters.id("uid_min", "The lowest id for a new account.");
    private static final Parameter<Long> UID_MAX = Parameters.id("uid_max", "The highest id for a new account.");
    private static final Parameter<String> UMASK = Parameters.matching(
            "umask",
            "Gives a new home its mode, unless login.defs has HOME_MODE.",
            "octal digits in quotes, such as '027'",
            "[0-7]{1,4}");
    private static final Parameter<String> SEUSER = Parameter.text("seuser", "The SELinux user of a new account.");
    static final List<Parameter<?>> PARAMETERS = List.of(
            NAME,
            UID,
            NON_UNIQUE,
            GROUP,
            GROUPS,
            APPEND,
            COMMENT,
            HOME,
            CREATE_HOME,
            MOVE_HOME,
            SKELETON,
            SHELL,
            SYSTEM,
            UID_MIN,
            UID_MAX,
            UMASK,
            SEUSER);

    private final Arguments arguments;
    private final Host host;
    private final String name;

    WantedUser(Arguments arguments, Host host) {
        this.arguments = arguments;
        this.host = host;
        this.name = arguments.get(NAME);
    }

    /** All that is asked of a host on which nothing needs to change. No home is guessed, since /home may be dead. */
    List<Observation<?>> questions() {
        List<Observation<?>> questions = new ArrayList<>(List.of(new UserEntry(name)));
        arguments.find(GROUP).ifPresent(group -> questions.add(new GroupEntry(group)));
        if (arguments.find(GROUPS).isPresent()) questions.add(new Memberships(name));
        groupsAsWritten().forEach(group -> questions.add(new GroupEntry(group)));
        if (arguments.get(CREATE_HOME)) {
            arguments.find(HOME).ifPresent(home -> questions.add(PathQuery.status(HostPath.of(home))));
        }
        return questions;
    }

    Command create() {
        host.prefetch(Stream.concat(
                        Stream.<Observation<?>>of(new UserDefaults(), new GroupEntry(name)),
                        arguments.find(UID).map(uid -> new UserEntry(uid.toString())).stream())
                .toList());
        UserDefaults.Settings defaults = host.observe(new UserDefaults());
        Optional<Group> primary = primaryGroup();
        boolean groupNameTaken = host.observe(new GroupEntry(name)).isPresent();
        List<String> groups = groups();
        User user = new User(
                name,
                arguments.find(UID),
                primary.flatMap(Group::gid),
                arguments.find(COMMENT).orElse(""),
                arguments.find(HOME).orElse(defaults.homeBase() + "/" + name),
                arguments.find(SHELL).orElse(defaults.shell()));
        Shell add = useradd(primary, primary.isEmpty() && groupNameTaken, groups);
        Command command = Accounts.having(
                        Command.of(Command.Kind.BOUNDED, add).doneIf(Accounts.known("passwd", name)), user)
                .causing(new Memberships(name), groups)
                .described(
                        "user " + name,
                        "create" + user.uid().map(uid -> " with uid " + uid).orElse("")
                                + (groups.isEmpty() ? "" : ", in " + String.join(", ", groups)));
        if (primary.isEmpty() && !groupNameTaken && defaults.ownGroup()) {
            command = Accounts.having(command, new Group(name, Optional.empty()));
        }
        return arguments.get(CREATE_HOME)
                ? Home.madeBy(
                        Home.guarding(user.home(), command),
                        user,
                        primary.map(Group::name).orElse(name),
                        host)
                : command;
    }

    private Shell useradd(Optional<Group> primary, boolean withoutOwnGroup, List<String> groups) {
        boolean withHome = arguments.get(CREATE_HOME);
        return withUid(Shell.of("useradd"), arguments.find(UID))
                .option("-g", primary.map(Group::name))
                .flag("-N", withoutOwnGroup)
                .option("-G", Optional.of(String.join(",", groups)).filter(list -> !list.isEmpty()))
                .option("-c", arguments.find(COMMENT))
                .option("-d", arguments.find(HOME))
                .option("-s", arguments.find(SHELL))
                .flag("-r", arguments.get(SYSTEM))
                .option("-K", arguments.find(UID_MIN).map(id -> "UID_MIN=" + id))
                .option("-K", arguments.find(UID_MAX).map(id -> "UID_MAX=" + id))
                .option("-K", arguments.find(UMASK).map(mask -> "UMASK=" + mask))
                .option("-Z", arguments.find(SEUSER))
                .arg(withHome ? "-m" : "-M")
                .option("-k", arguments.find(SKELETON).filter(skeleton -> withHome))
                .operands(name);
    }

    Optional<Command> modify(User user) {
        Optional<Long> uid = arguments.find(UID).filter(wanted -> !user.uid().equals(Optional.of(wanted)));
        Optional<Group> primary = primaryGroup().filter(group -> !group.gid().equals(user.gid()));
        Optional<String> comment = differing(COMMENT, user.comment());
        Optional<String> home = differing(HOME, user.home());
        Optional<String> shell = differing(SHELL, user.shell());
        Optional<List<String>> groups = differingGroups();
        List<String> phrases = new ArrayList<>();
        uid.ifPresent(wanted -> phrases.add("uid " + PythonText.str(Accounts.shown(user.uid())) + " -> " + wanted));
        primary.ifPresent(group -> phrases.add("primary group -> " + group.name()));
        comment.ifPresent(wanted -> phrases.add("comment '" + user.comment() + "' -> '" + wanted + "'"));
        home.ifPresent(wanted -> phrases.add("home " + user.home() + " -> " + wanted));
        shell.ifPresent(wanted -> phrases.add("shell " + user.shell() + " -> " + wanted));
        groups.ifPresent(wanted -> phrases.add("groups " + host.observe(new Memberships(name)) + " -> " + wanted));
        if (phrases.isEmpty()) return Optional.empty();

        boolean move = home.isPresent() && arguments.get(MOVE_HOME);
        Shell modify = withUid(Shell.of("usermod"), uid)
                .option("-g", primary.map(Group::name))
                .option("-G", groups.map(list -> String.join(",", list)))
                .option("-c", comment)
                .option("-d", home)
                .flag("-m", move)
                .option("-s", shell)
                .operands(name);
        User after = new User(
                name,
                uid.or(user::uid),
                primary.map(Group::gid).orElse(user.gid()),
                comment.orElse(user.comment()),
                home.orElse(user.home()),
                shell.orElse(user.shell()));
        Command base = Command.of(move ? Command.Kind.OPEN_ENDED : Command.Kind.BOUNDED, modify);
        Command command = Accounts.having(Accounts.without(base, user), after)
                .described("user " + name, String.join("; ", phrases));
        if (groups.isPresent()) command = command.causing(new Memberships(name), groups.get());
        // With new ids, usermod hands over the files in the home.
        if (move || uid.isPresent() || primary.isPresent()) command = Home.guarding(after.home(), command);
        if (move) command = Home.guarding(user.home(), command);
        return Optional.of(move ? Home.madeBy(command, after, name, host) : command);
    }

    Result reportedIn(Result result) {
        Result reported = result.with("name", name).with("state", "present");
        for (Parameter<Boolean> flag : List.of(APPEND, CREATE_HOME, MOVE_HOME, SYSTEM)) {
            reported = reported.with(flag.name(), arguments.get(flag));
        }
        return arguments.find(GROUPS).isPresent()
                ? reported.with("groups", String.join(",", groupsAsWritten()))
                : reported;
    }

    private Shell withUid(Shell command, Optional<Long> uid) {
        if (arguments.get(NON_UNIQUE)) return command.option("-u", uid).flag("-o", uid.isPresent());
        uid.flatMap(wanted -> host.observe(new UserEntry(wanted.toString()))).ifPresent(holder -> {
            throw new HostFailure("uid " + arguments.get(UID) + " belongs to " + holder.name()
                    + "; choose another, or set non_unique");
        });
        return command.option("-u", uid);
    }

    private Optional<String> differing(Parameter<String> parameter, String present) {
        return arguments.find(parameter).filter(wanted -> !wanted.equals(present));
    }

    private Optional<List<String>> differingGroups() {
        if (arguments.find(GROUPS).isEmpty()) return Optional.empty();
        List<String> present = host.observe(new Memberships(name));
        Set<String> wanted = new TreeSet<>(groups());
        if (arguments.get(APPEND)) wanted.addAll(present);
        return Optional.of(List.copyOf(wanted)).filter(groups -> !groups.equals(present));
    }

    private Optional<Group> primaryGroup() {
        return arguments.find(GROUP).map(this::existingGroup);
    }

    private List<String> groups() {
        return groupsAsWritten().stream()
                .map(group -> existingGroup(group).name())
                .distinct()
                .sorted()
                .toList();
    }

    private List<String> groupsAsWritten() {
        return arguments.find(GROUPS).orElse(List.of()).stream()
                .flatMap(entry -> Arrays.stream(entry.split(",")))
                .map(String::strip)
                .filter(group -> !group.isEmpty())
                .toList();
    }

    private Group existingGroup(String nameOrId) {
        return host.observe(new GroupEntry(nameOrId))
                .orElseThrow(() -> HostFailure.missing("the group " + nameOrId + " does not exist; create it first"));
    }
}
