package hpcplay.module.system;

import hpcplay.host.Command;
import hpcplay.host.system.Group;
import hpcplay.host.system.GroupEntry;
import hpcplay.host.system.User;
import hpcplay.host.system.UserEntry;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.Optional;

/** The effects of commands on accounts and groups, each of which is known by its name and by its id. */
final class Accounts {
    private Accounts() {}

    static Command having(Command command, Group group) {
        return group(command, group, Optional.of(group));
    }

    static Command without(Command command, Group group) {
        return group(command, group, Optional.empty());
    }

    static Command having(Command command, User user) {
        return user(command, user, Optional.of(user));
    }

    static Command without(Command command, User user) {
        return user(command, user, Optional.empty());
    }

    /** A test that the name is in the database, which is "passwd" or "group". */
    static Shell known(String database, String name) {
        return Shell.script("getent {} -- {} >/dev/null", database, name);
    }

    static Shell unknown(String database, String name) {
        return Shell.script("! {}", known(database, name));
    }

    /** An id as a result's field. */
    static Value shown(Optional<Long> id) {
        return id.<Value>map(Value::of).orElse(Value.UNKNOWN);
    }

    private static Command group(Command command, Group group, Optional<Group> answer) {
        Command named = command.causing(new GroupEntry(group.name()), answer);
        return group.gid()
                .map(gid -> named.causing(new GroupEntry(gid.toString()), answer))
                .orElse(named);
    }

    private static Command user(Command command, User user, Optional<User> answer) {
        Command named = command.causing(new UserEntry(user.name()), answer);
        return user.uid()
                .map(uid -> named.causing(new UserEntry(uid.toString()), answer))
                .orElse(named);
    }
}
