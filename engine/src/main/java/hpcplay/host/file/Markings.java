package hpcplay.host.file;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.SelinuxLabel.Part;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a task asks of a file beyond its {@link Attributes}: parts of its SELinux label, and chattr's flags. Commands
 * set them once the file is in place, because an immutable file could not be renamed into it.
 */
public record Markings(Map<Part, String> label, Optional<FlagRule> flags) {
    public static final Markings NONE = new Markings(Map.of(), Optional.empty());

    /** Those that such a file can have. */
    public Markings possibleFor(Kind kind, Attributes attributes) {
        boolean labelled =
                attributes.selinuxType().filter(SelinuxLabel::canChange).isPresent();
        return new Markings(
                labelled ? label : Map.of(),
                flags.filter(rule -> !rule.isEmpty() && (kind == Kind.FILE || kind == Kind.DIRECTORY)));
    }

    /** All that {@link #commands} will ask. */
    public List<Observation<?>> questions(HostPath path) {
        List<Observation<?>> questions = new ArrayList<>();
        if (!label.isEmpty()) questions.add(new SelinuxLabel(path, false));
        if (label.containsValue(SelinuxLabel.DEFAULT)) questions.add(new SelinuxLabel(path, true));
        if (flags.isPresent()) questions.add(new FileFlags(path));
        return questions;
    }

    /** A file that was just written has lost its flags, although a dry run still sees the old file's. */
    public List<Command> commands(HostPath path, boolean justWritten, Host host) {
        List<Command> commands = new ArrayList<>();
        if (!label.isEmpty()) {
            SelinuxLabel own = new SelinuxLabel(path, false);
            own.change(host.observe(own), withDefaults(path, host)).ifPresent(commands::add);
        }
        flags.ifPresent(rule -> {
            FileFlags own = new FileFlags(path);
            own.change(FlagRule.without(host.observe(own), justWritten ? rule.set() : ""), rule)
                    .ifPresent(commands::add);
        });
        return commands;
    }

    private Map<Part, String> withDefaults(HostPath path, Host host) {
        Map<Part, String> parts = new EnumMap<>(Part.class);
        label.forEach((part, written) -> {
            String value = written.equals(SelinuxLabel.DEFAULT)
                    ? host.observe(new SelinuxLabel(path, true)).get(part)
                    : written;
            if (value != null) parts.put(part, value);
        });
        return parts;
    }
}
