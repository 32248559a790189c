package hpcplay.host;

import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Passage;
import hpcplay.host.file.PredictedFiles;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/** Removes a file, a link, or a directory with all that is in it. */
public record Remove(HostPath path, FileStatus before) implements FileChange {
    @Override
    public Snapshot from() {
        return Snapshot.of(before.kind(), Optional.empty(), before.attributes());
    }

    @Override
    public Snapshot to() {
        return Snapshot.ABSENT;
    }

    @Override
    public Shell script() {
        Shell remove = Shell.of("rm", isDirectory() ? "-rf" : "-f").operands(Passage.ENTRY);
        // On shared storage, another host may have removed its directory a moment ago.
        return Shell.script(
                "if [ -d {} ]; then\n  {}\n  {}\nfi",
                path.parent(),
                Passage.to(path),
                Passage.orRefuse(remove, "it could not be removed"));
    }

    @Override
    public List<Difference> differences(Host host) {
        String phrase = before.kind() + " removed" + (isDirectory() ? ", with all that is in it" : "");
        return List.of(new Difference.Note(path.toString(), phrase));
    }

    @Override
    public void predict(PredictedFiles files) {
        files.remove(path);
    }

    private boolean isDirectory() {
        return before.kind() == FileStatus.Kind.DIRECTORY;
    }
}
