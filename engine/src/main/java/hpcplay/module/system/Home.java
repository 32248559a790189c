package hpcplay.module.system;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.MakeDirectory;
import hpcplay.host.Remove;
import hpcplay.host.file.Attributes;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Passage;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.Principal;
import hpcplay.host.system.Group;
import hpcplay.host.system.GroupEntry;
import hpcplay.host.system.User;
import hpcplay.host.system.UserDefaults;
import hpcplay.transport.Shell;
import java.util.Optional;

/** An account's home directory. */
final class Home {
    // Filled under another name, so that it is never found half made, and not the user's until it is full.
    // mv -Z gives it the SELinux labels of its own name.
    private static final String CREATE = """
            home={} skeleton={}
            mkdir -p -- "${home%/*}/" && new=$(mktemp -d "$home.XXXXXX") || exit
            trap 'rm -rf -- "$new"' EXIT
            [ ! -d "$skeleton" ] || cp -RP -- "$skeleton/." "$new" || exit
            label=''; [ ! -e /sys/fs/selinux/enforce ] || label=Z
            chmod {} "$new" && chown -hR -- {}: "$new" || exit
            # Another host that shares the folder may have been faster.
            why=$(mv "-T$label" -- "$new" "$home" 2>&1) || [ -d "$home" ] || { echo "$why" >&2; exit 1; }""";

    private Home() {}

    /** The command that makes the home of an account that exists, if it is missing. */
    static Optional<Command> create(User user, Optional<String> skeleton, Host host) {
        if (!user.home().startsWith("/") || state(user, host).exists()) return Optional.empty();
        UserDefaults.Settings defaults = host.observe(new UserDefaults());
        Shell script = Shell.script(
                CREATE,
                HostPath.of(user.home()),
                skeleton.orElse(defaults.skeleton()),
                defaults.homeMode(),
                user.name());
        Command command = Command.of(Command.Kind.BOUNDED, script)
                .doneIf(Shell.script("[ -e {} ]", HostPath.of(user.home())))
                .described("user " + user.name(), "create the home " + user.home());
        String group = user.gid()
                .flatMap(gid -> host.observe(new GroupEntry(gid.toString())))
                .map(Group::name)
                .orElse(user.name());
        return Optional.of(guarding(user.home(), madeBy(command, user, group, host)));
    }

    /** The command, which is refused if a user has planted a link on the way to the home. */
    static Command guarding(String home, Command command) {
        return home.startsWith("/") ? command.precededBy(Passage.check(HostPath.of(home))) : command;
    }

    /** Tells a dry run that the command makes the home, and any folder that is missing above it. */
    static Command madeBy(Command command, User user, String group, Host host) {
        PathState home = state(user, host);
        if (home.exists()) return command;
        Attributes plain = home.attributesAs(FileStatus.Kind.DIRECTORY);
        Command making = command;
        for (MakeDirectory above : MakeDirectory.downTo(home.path().parent(), home)) making = making.causing(above);
        Attributes owned = new Attributes(
                new Principal(user.name(), user.uid()),
                new Principal(group, user.gid()),
                host.observe(new UserDefaults()).homeMode(),
                plain.selinuxType());
        return making.causing(new MakeDirectory(home, owned));
    }

    static Command removedBy(Command command, User user, Host host) {
        PathState home = state(user, host);
        return home.exists() ? command.causing(new Remove(home.path(), home.existing())) : command;
    }

    private static PathState state(User user, Host host) {
        return host.observe(PathQuery.status(HostPath.of(user.home())));
    }
}
