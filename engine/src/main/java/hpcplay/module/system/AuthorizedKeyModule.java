package hpcplay.module.system;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.host.system.Download;
import hpcplay.host.system.KeyFile;
import hpcplay.host.system.PublicKey;
import hpcplay.host.system.User;
import hpcplay.host.system.UserEntry;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskEnvironment;
import hpcplay.module.api.TaskModule;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Keeps public keys in an account's authorized_keys file, or out of it. A key is known by its data alone. */
public final class AuthorizedKeyModule implements TaskModule {
    private static final Parameter<String> USER =
            Parameter.text("user", "The account.").required();
    private static final Parameter<String> KEY = Parameter.of(
                    "key",
                    "Keys, one to a line, or the URL from which the host fetches them.",
                    "text; join a list with join('\\n')",
                    value -> Optional.of(value)
                            .filter(Value.Text.class::isInstance)
                            .map(PythonText::str))
            .required();
    private static final Parameter<String> PATH = Parameter.text("path", "The file, if not ~/.ssh/authorized_keys.");
    private static final Parameter<Boolean> MANAGE_DIR = Parameter.bool(
                    "manage_dir", "Make the file's folder private, and give it to the account.")
            .orElse(true);
    private static final Parameter<Boolean> EXCLUSIVE = Parameters.flag("exclusive", "Remove all other keys.");
    private static final Parameter<String> OPTIONS = Parameters.matching(
            "key_options",
            "Options to put before each key.",
            "options with commas between them, and spaces only inside double quotes",
            "(?:[^\\s\"\\x00]++|\"(?:[^\"\\\\\\r\\n\\x00]++|\\\\.)*+\")*+");
    private static final Parameter<String> COMMENT =
            Parameters.matching("comment", "Replaces each key's comment.", "one line of text", "[^\\r\\n\\x00]*");
    private static final Parameter<Boolean> VALIDATE_CERTS =
            Parameter.bool("validate_certs", "Check the certificate of a URL.").orElse(true);
    private static final Parameter<Boolean> FOLLOW =
            Parameters.flag("follow", "Write through a link in the file's place, instead of replacing it.");

    private static final ModuleSpec SPEC = ModuleSpec.of(
            "authorized_key",
            "Keeps SSH keys in an account's authorized_keys file, or out of it.",
            USER,
            KEY,
            Presence.STATE,
            PATH,
            MANAGE_DIR,
            EXCLUSIVE,
            OPTIONS,
            COMMENT,
            VALIDATE_CERTS,
            FOLLOW);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean isRehearsed() {
        return true;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        Collection<PublicKey> keys = keys(arguments, new TaskEnvironment(context));
        KeyFile file = file(arguments, host);
        KeyFile.Found found = host.observe(file);
        found.obstacle().ifPresent(obstacle -> {
            throw new HostFailure(obstacle);
        });
        KeyFile.Edit edit = edit(found.lines(), keys, arguments);
        Result result = Result.ok()
                .with("user", arguments.get(USER))
                .with("key", arguments.get(KEY))
                .with("state", arguments.get(Presence.STATE).name().toLowerCase(Locale.ROOT))
                .with("exclusive", arguments.get(EXCLUSIVE))
                .with("keyfile", file.path().toString());
        if (edit.isEmpty()) return Step.done(result);

        KeyFile.Manner manner = new KeyFile.Manner(arguments.get(MANAGE_DIR), arguments.get(FOLLOW));
        // Open-ended, because root may be unable to see whether the folder and the file are new.
        Command command = Command.of(Command.Kind.OPEN_ENDED, file.script(edit, manner))
                .undoneBy(file.script(edit.reversed(), manner), "put the keys back as they were");
        return Step.converge(List.of(file.editedBy(command, found, edit)), result);
    }

    private static Collection<PublicKey> keys(Arguments arguments, Host host) {
        String given = arguments.get(KEY).strip();
        String text = given.matches("(https?|file)://\\S+")
                ? host.observe(new Download(given, arguments.get(VALIDATE_CERTS)))
                : given;
        Map<String, PublicKey> byData = new LinkedHashMap<>();
        for (PublicKey key : PublicKey.parseAll(text)) {
            byData.put(
                    key.data(),
                    key.withOptions(arguments.find(OPTIONS).orElse(key.options()))
                            .withComment(arguments
                                    .find(COMMENT)
                                    .orElse(key.comment())
                                    .strip()));
        }
        return byData.values();
    }

    private static KeyFile file(Arguments arguments, Host host) {
        String name = arguments.get(USER);
        User user = host.observe(new UserEntry(name))
                .orElseThrow(() -> HostFailure.missing("the user " + name + " does not exist; create it first"));
        return arguments
                .find(PATH)
                .map(path -> new KeyFile(user, HostPath.written(path, host)))
                .orElseGet(() -> KeyFile.inHomeOf(user));
    }

    private static KeyFile.Edit edit(List<String> lines, Collection<PublicKey> keys, Arguments arguments) {
        boolean present = arguments.get(Presence.STATE) == Presence.PRESENT;
        List<PublicKey> missing = new ArrayList<>(present ? keys : List.of());
        List<String> dropped = new ArrayList<>();
        for (String line : lines) {
            PublicKey.parse(line).ifPresent(held -> {
                boolean named = keys.stream().anyMatch(key -> key.data().equals(held.data()));
                if (present && keys.stream().anyMatch(held::sameAs)) missing.removeIf(held::sameAs);
                else if (named || (present && arguments.get(EXCLUSIVE))) dropped.add(line);
            });
        }
        return new KeyFile.Edit(dropped, missing.stream().map(PublicKey::line).toList());
    }
}
