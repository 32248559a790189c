package hpcplay.host.file;

import hpcplay.host.Difference;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Who may do what to a file. The SELinux type is empty where SELinux is off. */
public record Attributes(Principal owner, Principal group, Mode mode, Optional<String> selinuxType) {
    public Attributes with(Mode other) {
        return new Attributes(owner, group, other, selinuxType);
    }

    public boolean sameOwnership(Attributes other) {
        return owner.equals(other.owner) && group.equals(other.group);
    }

    /** The commands that bring the target, which is one shell word, from those attributes to these. */
    public List<Shell> commandsFrom(Attributes before, FileStatus.Kind kind, Object target) {
        boolean byName = kind != FileStatus.Kind.FILE && kind != FileStatus.Kind.DIRECTORY;
        boolean chown = !sameOwnership(before);
        List<Shell> commands = new ArrayList<>();
        if (chown) commands.add(Shell.of("chown").flag("-h", byName).operands(ownershipFrom(before), target));
        if (!mode.equals(before.mode) || (chown && mode.hasAny(Mode.SET_USER | Mode.SET_GROUP))) {
            commands.add(Shell.of("chmod").operands(kind == FileStatus.Kind.DIRECTORY ? mode.exact() : mode, target));
        }
        if (!selinuxType.equals(before.selinuxType)) {
            commands.add(Shell.of("chcon")
                    .flag("-h", byName)
                    .option("-t", selinuxType)
                    .operands(target));
        }
        return commands;
    }

    public List<Difference> differencesFrom(Attributes before, HostPath path) {
        List<Difference> notes = new ArrayList<>();
        note(notes, path, "owner", before.owner.name(), owner.name());
        note(notes, path, "group", before.group.name(), group.name());
        note(notes, path, "mode", before.mode.toString(), mode.toString());
        note(notes, path, "SELinux type", before.selinuxType.orElse(""), selinuxType.orElse(""));
        return notes;
    }

    private String ownershipFrom(Attributes before) {
        return (owner.equals(before.owner) ? "" : owner.name())
                + (group.equals(before.group) ? "" : ":" + group.name());
    }

    private static void note(List<Difference> notes, HostPath path, String what, String before, String after) {
        if (!before.equals(after))
            notes.add(new Difference.Note(path.toString(), what + " " + before + " -> " + after));
    }

    @Override
    public String toString() {
        return owner.name() + ":" + group.name() + " " + mode;
    }
}
