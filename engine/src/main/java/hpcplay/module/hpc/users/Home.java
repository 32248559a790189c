package hpcplay.module.hpc.users;

import hpcplay.host.file.HostPath;
import hpcplay.host.file.Passage;
import hpcplay.host.system.KeyFile;
import hpcplay.host.system.User;
import hpcplay.host.system.UserDefaults;
import hpcplay.module.hpc.Fields;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;

/** A user's home and the keys that are listed for it. It goes by ids, so the host need not know the user. */
record Home(User owner, boolean created, List<String> keys) {
    /** Ends the comment of each listed key. Lines without it are the user's own. */
    private static final String MARK = " (from cluster_users)";

    // Filled under another name, so that it is never found half made, and not the user's until it is full.
    // mv -Z gives it the SELinux labels of its own name.
    private static final String MAKE = """
            # make_home PATH UID:GID SKELETON MODE
            make_home() (
              [ ! -e "$1" ] || exit 0
              if ! { mkdir -p -- "${1%/*}/" && new=$(mktemp -d "$1.XXXXXX"); }; then
                echo "cannot make $1; make it on its file server, or set 'create_home: false'" >&2
                exit 1
              fi
              trap 'rm -rf -- "$new"' EXIT
              [ ! -d "$3" ] || cp -RP -- "$3/." "$new" || exit
              label=''; [ ! -e /sys/fs/selinux/enforce ] || label=Z
              chmod "$4" "$new" && chown -hR -- "$2" "$new" || exit
              # Another node that shares the folder may have been faster.
              why=$(mv "-T$label" -- "$new" "$1" 2>&1) || [ -d "$1" ] || { echo "$why" >&2; exit 1; }
            )""";

    static Home from(Value value) {
        Fields fields = new Fields("a home", value);
        User owner = new User(
                fields.text("name"),
                Optional.of(fields.number("uid")),
                Optional.of(fields.number("gid")),
                "",
                fields.text("path"),
                "");
        return new Home(owner, fields.flag("create"), fields.texts("keys"));
    }

    Value value() {
        return Fields.of(
                "name", owner.name(),
                "uid", uid(),
                "gid", gid(),
                "path", owner.home(),
                "create", created,
                "keys", keys);
    }

    long uid() {
        return owner.uid().orElseThrow();
    }

    private long gid() {
        return owner.gid().orElseThrow();
    }

    KeyFile keyFile() {
        return KeyFile.inHomeOf(owner);
    }

    Shell make(UserDefaults.Settings defaults) {
        Shell make = Shell.of("make_home", owner.home(), uid() + ":" + gid(), defaults.skeleton())
                .arg(defaults.homeMode())
                .using(MAKE);
        return Shell.script("({}) && {}", Passage.check(HostPath.of(owner.home())), make);
    }

    KeyFile.Edit edit(KeyFile.Found found) {
        List<String> wanted = keys.stream().map(key -> key + MARK).toList();
        return new KeyFile.Edit(
                found.lines().stream()
                        .filter(line -> line.stripTrailing().endsWith(MARK) && !wanted.contains(line))
                        .toList(),
                wanted.stream().filter(line -> !found.lines().contains(line)).toList());
    }
}
