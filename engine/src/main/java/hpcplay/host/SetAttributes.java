package hpcplay.host;

import hpcplay.host.file.Attributes;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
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
        Optional<Timestamp> modificationTime)
        implements FileChange {

    public SetAttributes(HostPath path, FileStatus before, Attributes attributes) {
        this(path, before, attributes, Optional.empty(), Optional.empty());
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
        List<Shell> commands = new ArrayList<>(attributes.commandsFrom(before.attributes(), before.kind(), path));
        if (accessTime.equals(modificationTime)) {
            accessTime.ifPresent(time -> commands.add(touch("-ch", time)));
        } else {
            accessTime.ifPresent(time -> commands.add(touch("-cha", time)));
            modificationTime.ifPresent(time -> commands.add(touch("-chm", time)));
        }
        return Shell.all(commands);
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
        return Shell.of("touch", flags, "-d", time.toString()).operands(path);
    }
}
