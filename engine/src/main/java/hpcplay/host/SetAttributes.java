package hpcplay.host;

import hpcplay.host.file.Attributes;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.FollowedLink;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Passage;
import hpcplay.host.file.PredictedFiles;
import hpcplay.host.file.Timestamp;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Sets the owner, group, mode, label or times of what is at a path. A link is not followed. */
public record SetAttributes(
        HostPath path,
        FileStatus before,
        Attributes attributes,
        Optional<Timestamp> accessTime,
        Optional<Timestamp> modificationTime,
        Optional<FollowedLink> via)
        implements FileChange {

    public SetAttributes(HostPath path, FileStatus before, Attributes attributes) {
        this(path, before, attributes, Optional.empty(), Optional.empty(), Optional.empty());
    }

    @Override
    public Snapshot from() {
        return Snapshot.of(before.kind(), Optional.empty(), before.attributes());
    }

    @Override
    public Snapshot to() {
        return Snapshot.of(before.kind(), Optional.empty(), attributes);
    }

    @Override
    public Shell script() {
        List<Shell> commands = new ArrayList<>(commands(before.attributes(), attributes, before.kind()));
        if (accessTime.equals(modificationTime)) {
            accessTime.ifPresent(time -> commands.add(touch("-ch", time)));
        } else {
            accessTime.ifPresent(time -> commands.add(touch("-cha", time)));
            modificationTime.ifPresent(time -> commands.add(touch("-chm", time)));
        }
        if (commands.isEmpty()) return Shell.of("true");
        Shell set = Passage.orRefuse(Shell.all(commands), "its attributes could not be set");
        return FollowedLink.before(via, Shell.lines(List.of(Passage.to(path), set)));
    }

    /** For a shell that has entered the directory. To open a device or a pipe would have effects, so those are not held. */
    static List<Shell> commands(Attributes from, Attributes to, FileStatus.Kind kind) {
        boolean held = kind == FileStatus.Kind.FILE || kind == FileStatus.Kind.DIRECTORY;
        List<Shell> commands = new ArrayList<>(to.commandsFrom(from, kind, held ? Passage.HELD : Passage.ENTRY));
        if (!commands.isEmpty() && kind != FileStatus.Kind.LINK)
            commands.add(0, held ? Passage.hold() : Shell.script("[ ! -L {} ]", Passage.ENTRY));
        return commands;
    }

    @Override
    public List<Difference> differences(Host host) {
        List<Difference> notes = new ArrayList<>(attributes.differencesFrom(before.attributes(), path));
        accessTime.ifPresent(time -> notes.add(new Difference.Note(path.toString(), "access time -> " + time)));
        modificationTime.ifPresent(
                time -> notes.add(new Difference.Note(path.toString(), "modification time -> " + time)));
        return notes;
    }

    @Override
    public void predict(PredictedFiles files) {
        files.alter(before, attributes, accessTime, modificationTime);
    }

    private Shell touch(String flags, Timestamp time) {
        return Shell.of("touch", flags, "-d", time.toString()).operands(Passage.ENTRY);
    }
}
