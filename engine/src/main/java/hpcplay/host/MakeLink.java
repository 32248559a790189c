package hpcplay.host;

import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.FollowedLink;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Passage;
import hpcplay.host.file.PathState;
import hpcplay.host.file.PredictedFiles;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Makes a link, in place of the link or file that may be there.
 *
 * @param target a symbolic link's text, or the absolute path of the file that a hard link shares
 */
public record MakeLink(PathState before, String target, boolean symbolic) implements FileChange {
    @Override
    public HostPath path() {
        return before.path();
    }

    @Override
    public Snapshot from() {
        return Snapshot.of(before);
    }

    @Override
    public Snapshot to() {
        return new Snapshot(
                (symbolic ? Kind.LINK : Kind.FILE).toString(),
                Optional.of(target).filter(text -> symbolic),
                Optional.empty());
    }

    @Override
    public Shell script() {
        Shell link = Shell.of("ln", symbolic ? "-sfT" : "-fT").operands(target, Passage.ENTRY);
        List<Shell> lines = new ArrayList<>();
        // A hard link to another file would bring that file the task's owner and mode.
        if (!symbolic) lines.add(Passage.check(HostPath.of(target)));
        lines.add(Passage.to(path()));
        lines.add(Passage.orRefuse(link, "the link could not be made"));
        return FollowedLink.before(before.via(), Shell.lines(lines));
    }

    @Override
    public List<Difference> differences(Host host) {
        String replaced = before.link()
                .map(link -> "link to " + link.target() + " -> ")
                .or(() -> before.status().map(old -> old.kind() + " -> "))
                .orElse("new ");
        return List.of(
                new Difference.Note(path().toString(), replaced + (symbolic ? "" : "hard ") + "link to " + target));
    }

    @Override
    public void predict(PredictedFiles files) {
        if (symbolic) {
            files.makeLink(before, target, before.surroundings().fresh(Kind.LINK));
        } else {
            files.makeHardLink(before, HostPath.of(target));
        }
    }
}
