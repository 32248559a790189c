package hpcplay.history.rollback;

import hpcplay.history.RunStep;
import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Kept;
import hpcplay.host.MakeDirectory;
import hpcplay.host.MakeLink;
import hpcplay.host.Remove;
import hpcplay.host.SetAttributes;
import hpcplay.host.Snapshot;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Attributes;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Mode;
import hpcplay.host.file.Passage;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.Scratch;
import hpcplay.host.file.TreeListing;
import hpcplay.host.file.WantedAttributes;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/**
 * Plans how one step's path gets back to what it was.
 *
 * @param earlier what the path held before earlier steps of the same run
 * @param rewrittenLater whether a later step changed the path too, whose undoing has given it a new time
 */
record FileUndo(RunStep.FileEffect effect, List<Snapshot> earlier, boolean rewrittenLater, Host host) {

    /** Nothing if it is already as it was. Throws {@link LeftAlone} if it must not or cannot be restored. */
    List<Change> plan() {
        HostPath path = HostPath.of(effect.path());
        PathState now = host.observe(effect.attributesOnly() ? PathQuery.status(path) : PathQuery.checksum(path));
        Snapshot found = snapshot(now);
        if (effect.attributesOnly() && effect.from().equals(effect.to())) return List.of();
        if (!result().describes(found) || !isSameFile(now)) {
            if (isAsBefore(found) || earlier.stream().anyMatch(old -> isKnown(old) && old.describes(found)))
                return List.of();
            throw new LeftAlone(path + " has changed since the run");
        }
        if (effect.attributesOnly())
            return List.of(new SetAttributes(
                    path, now.existing(), oldAttributes(now.existing().attributes())));
        return effect.from().exists() ? List.of(restoration(now)) : List.of(removal(now));
    }

    /** The checksum of a secret that was written is on the host, and not in the record. */
    private Snapshot result() {
        boolean written = effect.to().is(FileStatus.Kind.FILE)
                && !effect.attributesOnly()
                && effect.sharedWith().isEmpty();
        if (!effect.secret() || !written) return effect.to();
        Optional<String> checksum = effect.kept()
                .map(item -> host.observe(PathQuery.content(HostPath.of(item + Kept.FINGERPRINT_SUFFIX))))
                .flatMap(PathState::content)
                .map(content -> content.text().split(" ", 2)[0]);
        return effect.to().withContent(Optional.of(checksum.orElse("unknown")));
    }

    /** What a snapshot cannot tell: that a hard link still is one, and that a file got no other content. */
    private boolean isSameFile(PathState now) {
        if (effect.sharedWith().isPresent()) {
            Optional<FileStatus> other = host.observe(
                            PathQuery.status(HostPath.of(effect.sharedWith().get())))
                    .status();
            return other.map(FileStatus::inode).equals(now.status().map(FileStatus::inode));
        }
        return rewrittenLater
                || effect.stamp()
                        .map(stamp -> stamp.equals(RunStep.FileEffect.stampOf(now.existing())))
                        .orElse(true);
    }

    private boolean isAsBefore(Snapshot found) {
        if (isKnown(effect.from()) || effect.attributesOnly())
            return effect.from().describes(found);
        return kept().filter(copy ->
                        effect.from().withContent(snapshot(copy).content()).describes(found))
                .isPresent();
    }

    private static boolean isKnown(Snapshot snapshot) {
        return snapshot.content().isPresent()
                || !(snapshot.is(FileStatus.Kind.FILE) || snapshot.is(FileStatus.Kind.LINK));
    }

    private Change removal(PathState now) {
        Remove remove = new Remove(now.path(), now.existing());
        if (!now.is(FileStatus.Kind.DIRECTORY)) return remove;
        if (!host.observe(new TreeListing(now.path(), 1)).isEmpty())
            throw new LeftAlone("the directory " + now.path() + " is not empty");
        // Not 'rm -r': somebody may put a file there at any moment.
        return Command.of(Command.Kind.BOUNDED, Shell.of("rmdir").operands(Passage.ENTRY))
                .precededBy(Passage.to(now.path()))
                .causing(remove)
                .described(effect.path(), "directory removed");
    }

    private Change restoration(PathState now) {
        PathState copy = kept().orElseThrow(() -> new LeftAlone(
                "the host has no copy of the earlier " + effect.path() + ": it was too large, or has been pruned"));
        if (!now.parentExists()) throw new LeftAlone("the directory of " + effect.path() + " is gone");
        if (copy.is(FileStatus.Kind.FILE)) {
            Content content = copy.readable()
                    .secretIf(effect.secret() || (effect.from().content().isEmpty() && now.exists()));
            // The run may have written it in place, with 'unsafe_writes'.
            return new WriteFile(now, content, oldAttributes(copy.existing().attributes()), Optional.empty(), true);
        }
        if (copy.is(FileStatus.Kind.LINK))
            return new MakeLink(now, copy.link().orElseThrow().target(), true);
        Shell script = Scratch.entering(Shell.script("""
                {}
                enter_scratch
                cp -aT -- {} copy && mv -nT -- copy ".$entry" && [ ! -e copy ]""", Passage.to(now.path()), copy.path()));
        Command command = Command.of(Command.Kind.BOUNDED, script)
                .described(effect.path(), copy.existing().kind() + " restored");
        return copy.is(FileStatus.Kind.DIRECTORY)
                ? command.causing(new MakeDirectory(now, copy.existing().attributes()))
                : command;
    }

    private Optional<PathState> kept() {
        return effect.kept()
                .map(item -> host.observe(PathQuery.checksum(HostPath.of(item))))
                .filter(PathState::exists);
    }

    private Attributes oldAttributes(Attributes present) {
        Snapshot.Ownership old = effect.from().ownership().orElseThrow();
        return new WantedAttributes(
                        Optional.of(old.owner()), Optional.of(old.group()), Optional.empty(), Optional.empty())
                .applyTo(present, FileStatus.Kind.FILE, 0, host)
                .with(new Mode(Integer.parseInt(old.mode(), 8)));
    }

    /** With the checksum even of a secret, since this one is only compared. */
    private static Snapshot snapshot(PathState state) {
        Snapshot snapshot = Snapshot.of(state);
        return state.is(FileStatus.Kind.FILE)
                ? snapshot.withContent(state.content().flatMap(Content::checksum))
                : snapshot;
    }
}
