package hpcplay.module.hpc.users;

import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.host.system.PublicKey;
import hpcplay.module.hpc.Fields;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** An entry of {@code cluster_users}. With {@code local}, the account is not, or no longer, in a directory. */
record DeclaredUser(
        String name,
        State state,
        Optional<Long> uid,
        Optional<Long> gid,
        Optional<String> group,
        List<String> groups,
        Optional<String> comment,
        Optional<String> shell,
        Optional<String> home,
        boolean createHome,
        boolean local,
        List<PublicKey> keys) {
    enum State {
        PRESENT,
        ABSENT,
        FORGOTTEN
    }

    static final String PATH = "(/(?!\\.\\.?(/|$))[^/:\\p{Cntrl}]+)+/?";
    private static final List<String> KEYS = List.of(
            "name",
            "uid",
            "groups",
            "ssh_keys",
            "account",
            "qos",
            "state",
            "gid",
            "group",
            "comment",
            "shell",
            "home",
            "create_home",
            "local");

    static DeclaredUser read(Value entry) {
        String name = Names.of(new Fields("an entry of cluster_users", entry));
        String subject = "the user " + name;
        Fields fields = new Fields(subject, entry);
        fields.refuseOtherKeys(subject, KEYS);
        if (fields.find("gid").isPresent() && fields.find("group").isPresent()) {
            throw new HostFailure(subject + " takes 'gid' or 'group', not both; a group's id goes in cluster_groups");
        }
        if (fields.find("groups").filter(Value.Dict.class::isInstance).isPresent()) {
            throw fields.wrong("groups", "a list");
        }
        return new DeclaredUser(
                name,
                text(fields, "state", "(?i)present|absent|forgotten", "present, absent or forgotten")
                        .map(state -> State.valueOf(state.toUpperCase(Locale.ROOT)))
                        .orElse(State.PRESENT),
                Names.id(fields, "uid", Names.LOWEST_UID),
                Names.id(fields, "gid", 1),
                fields.find("group").map(group -> Names.checked(PythonText.str(group), subject + ": the group")),
                fields.words("groups").stream()
                        .map(group -> Names.checked(group, subject + ": the group"))
                        .distinct()
                        .toList(),
                text(fields, "comment", "[^:\\p{Cntrl}]*", "one line of text with no ':'"),
                text(fields, "shell", PATH, "an absolute path such as /bin/bash"),
                text(fields, "home", PATH, "an absolute path with no ':' or '..'")
                        .map(path -> HostPath.of(path).toString()),
                fields.find("create_home").isEmpty() || fields.flag("create_home"),
                fields.flag("local"),
                keys(fields, subject));
    }

    /** A user whom the list had once, and has no more. */
    static DeclaredUser dropped(String name) {
        return read(Fields.of("name", name, "state", "absent"));
    }

    private static Optional<String> text(Fields fields, String key, String regex, String expected) {
        Optional<String> text = fields.find(key).map(PythonText::str);
        if (text.isPresent() && !text.get().matches(regex)) throw fields.wrong(key, expected);
        return text;
    }

    private static List<PublicKey> keys(Fields fields, String subject) {
        Value given = fields.find("ssh_keys").orElse(Value.Seq.EMPTY);
        List<Value> texts = given instanceof Value.Seq list ? list.items() : List.of(given);
        try {
            return texts.stream()
                    .flatMap(text -> PublicKey.parseAll(PythonText.str(text)).stream())
                    .distinct()
                    .toList();
        } catch (HostFailure e) {
            throw new HostFailure(subject + ": 'ssh_keys': " + e.getMessage());
        }
    }
}
