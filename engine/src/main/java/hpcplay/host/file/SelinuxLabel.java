package hpcplay.host.file;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The parts of a file's label, or of the one that the policy has for its path. It has none if there is no such label. */
public record SelinuxLabel(HostPath path, boolean ofPolicy) implements Observation<Map<SelinuxLabel.Part, String>> {
    /** Stands for the part that the policy has for the path. */
    public static final String DEFAULT = "_default";

    /** File systems that cannot store labels give all their files one of these. */
    private static final Set<String> FIXED_TYPES = Set.of("nfs_t", "fusefs_t", "dosfs_t", "ramfs_t", "cifs_t");

    /** In the label's order, and under the names of chcon's options. */
    public enum Part {
        USER,
        ROLE,
        TYPE,
        RANGE
    }

    static boolean canChange(String type) {
        return !FIXED_TYPES.contains(type);
    }

    @Override
    public Shell script() {
        return ofPolicy ? Shell.of("matchpathcon", "-n").arg(path) : read();
    }

    @Override
    public Map<Part, String> parse(Reply reply) {
        if (reply.lacksProgram()) {
            throw HostFailure.missing("'" + DEFAULT
                    + "' needs matchpathcon on the host; install libselinux-utils or selinux-utils first");
        }
        Map<Part, String> parts = new EnumMap<>(Part.class);
        String[] words = reply.stdout().strip().split(":", Part.values().length);
        if (words.length < 3) return parts;
        for (int i = 0; i < words.length; i++) parts.put(Part.values()[i], words[i]);
        return parts;
    }

    /** The command that gives the file these parts, unless it has them. */
    Optional<Command> change(Map<Part, String> present, Map<Part, String> wanted) {
        Map<Part, String> differing = new EnumMap<>(Part.class);
        differing.putAll(wanted);
        differing.entrySet().removeAll(present.entrySet());
        // A policy without levels has labels of three parts.
        if (!present.isEmpty()) differing.keySet().retainAll(present.keySet());
        if (differing.isEmpty()) return Optional.empty();
        Command command =
                Command.of(Command.Kind.BOUNDED, chcon(differing)).described(path.toString(), phrase(differing));
        // A file that a dry run has only predicted has no label to come back to.
        if (present.isEmpty()) return Optional.of(command);
        Map<Part, String> after = new EnumMap<>(present);
        after.putAll(differing);
        Map<Part, String> before = new EnumMap<>(present);
        before.keySet().retainAll(differing.keySet());
        return Optional.of(command.causing(this, after)
                .doneIf(Shell.script("[ \"$({})\" = {} ]", read(), String.join(":", after.values())))
                .undoneBy(chcon(before), phrase(before)));
    }

    private Shell read() {
        return Shell.of("stat", "-c", "%C").operands(path);
    }

    private Shell chcon(Map<Part, String> parts) {
        return Shell.of("chcon", "-h")
                .args(parts.entrySet().stream()
                        .map(part -> "--" + name(part.getKey()) + "=" + part.getValue())
                        .toList())
                .operands(path);
    }

    private static String phrase(Map<Part, String> parts) {
        return parts.entrySet().stream()
                .map(part -> name(part.getKey()) + " -> " + part.getValue())
                .collect(Collectors.joining(", ", "SELinux ", ""));
    }

    private static String name(Part part) {
        return part.name().toLowerCase(Locale.ROOT);
    }
}
