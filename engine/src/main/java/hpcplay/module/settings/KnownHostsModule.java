package hpcplay.module.settings;

import hpcplay.host.HostFailure;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Attributes;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.file.Draft;
import hpcplay.module.file.FileFields;
import hpcplay.module.file.Lines;
import hpcplay.module.system.Parameters;
import hpcplay.module.system.Presence;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** Keeps a host's keys in a known_hosts file, or out of it. */
public final class KnownHostsModule implements TaskModule {
    private static final Parameter<String> NAME = Parameters.matching(
                    "name",
                    "The host, as ssh looks it up: with a port, [host]:port.",
                    "one name, with no comma",
                    "[^\\s,\\x00]+")
            .aliases("host")
            .required();
    private static final Parameter<String> KEY = Parameter.text(
            "key", "Its lines, as ssh-keyscan prints them. Without it, state absent removes all the host's keys.");
    private static final Parameter<String> PATH =
            Parameter.text("path", "The file. Its directory must exist.").orElse("~/.ssh/known_hosts");
    private static final Parameter<Boolean> HASH = Parameters.flag("hash_host", "Write the name as a hash.");
    private static final ModuleSpec SPEC = ModuleSpec.of(
            "known_hosts", "Keeps a host's SSH keys in a known_hosts file.", NAME, KEY, Presence.STATE, PATH, HASH);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean editsAFile() {
        return true;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        String name = arguments.get(NAME).toLowerCase(Locale.ROOT);
        boolean present = arguments.get(Presence.STATE) == Presence.PRESENT;
        List<HostKeyLine> keys = keys(name, arguments);
        if (present && keys.isEmpty()) throw new HostFailure("known_hosts needs a 'key' to add");
        Draft draft = new Draft(context.host());
        PathQuery query = PathQuery.content(HostPath.written(arguments.get(PATH), draft));
        PathState file = draft.observe(query);
        Content old = file.followed().exists() ? file.followed().readable() : Content.of("");

        Lines lines = new Lines(old.text());
        lines.removeAll(line -> HostKeyLine.parse(line)
                .filter(held -> isUnwanted(held, keys, name, present))
                .isPresent());
        for (HostKeyLine key : present ? keys : List.<HostKeyLine>of()) {
            Predicate<String> same = line -> HostKeyLine.parse(line)
                    .filter(held -> held.sameAs(key, name))
                    .isPresent();
            if (lines.find(same, true).isEmpty()) lines.insert(lines.size(), key.text() + "\n");
        }

        if (!lines.text().equals(old.text())) {
            draft.add(replacement(file, Content.of(lines.text()).secretIf(old.secret())));
        }
        return draft.finish(FileFields.summary(draft.observe(query))
                .with("name", arguments.get(NAME))
                .with("key", arguments.find(KEY).orElse(null))
                .with("path", file.path().toString())
                .with("hash_host", arguments.get(HASH)));
    }

    /** The folder is often a user's, so a link there is replaced, by a file as private as the one that it led to. */
    private static WriteFile replacement(PathState file, Content content) {
        Draft.requireParent(file);
        Attributes attributes = (file.followed().exists() ? file.followed() : file).attributesAs(FileStatus.Kind.FILE);
        return new WriteFile(file.reachedBy(file.followed().via()), content, attributes, Optional.empty());
    }

    private static boolean isUnwanted(HostKeyLine held, List<HostKeyLine> keys, String name, boolean present) {
        if (keys.isEmpty()) return held.marker().isEmpty() && held.isFor(name);
        if (keys.stream().anyMatch(key -> key.sameAs(held, name))) return !present;
        return keys.stream().anyMatch(key -> key.displaces(held, name));
    }

    /** A complaint never quotes the text, which might be a private key. */
    private static List<HostKeyLine> keys(String name, Arguments arguments) {
        String text = arguments.find(KEY).orElse("");
        List<HostKeyLine> keys = text.lines()
                .filter(line -> !line.isBlank() && !line.strip().startsWith("#"))
                .map(line -> HostKeyLine.parse(line)
                        .orElseThrow(() -> new HostFailure(
                                "each line of 'key' must be like 'HOST ssh-ed25519 AAAA...', with the host first")))
                .map(key -> arguments.get(HASH) ? key.hashedAs(name) : key)
                .toList();
        if (!text.isEmpty() && keys.stream().noneMatch(key -> key.isFor(name))) {
            throw new HostFailure("no line of 'key' is for " + name + "; its first field must name that host");
        }
        return keys;
    }
}
