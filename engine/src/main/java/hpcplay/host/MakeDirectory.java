package hpcplay.host;

import hpcplay.host.file.Attributes;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.FollowedLink;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Passage;
import hpcplay.host.file.PathState;
import hpcplay.host.file.PredictedFiles;
import hpcplay.host.file.Surroundings;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Makes one directory, whose parent exists. */
public record MakeDirectory(PathState before, Attributes attributes) implements FileChange {
    /** Makes the directories that are missing above a path, down to this one, as {@code mkdir -p} would. */
    public static List<MakeDirectory> downTo(HostPath last, PathState missing) {
        Surroundings around = missing.surroundings();
        return IntStream.rangeClosed(around.nearest().depth() + 1, last.depth())
                .mapToObj(depth -> PathState.absent(last.prefix(depth), around).reachedBy(missing.via()))
                .map(folder -> new MakeDirectory(folder, around.fresh(Kind.DIRECTORY)))
                .toList();
    }

    @Override
    public HostPath path() {
        return before.path();
    }

    @Override
    public Snapshot from() {
        return Snapshot.ABSENT;
    }

    @Override
    public Snapshot to() {
        return Snapshot.of(Kind.DIRECTORY, Optional.empty(), attributes);
    }

    @Override
    public Shell script() {
        Attributes fresh = before.surroundings().fresh(Kind.DIRECTORY);
        Optional<String> mode = Optional.of(attributes.mode().exact())
                .filter(wanted -> !attributes.mode().equals(fresh.mode()));
        Shell make = Shell.of("mkdir")
                .flag("-Z", fresh.selinuxType().isPresent())
                .option("-m", mode)
                .operands(Passage.ENTRY);
        List<Shell> commands = new ArrayList<>();
        // On shared storage, another host may have made it a moment ago.
        commands.add(Shell.script("{ {} || { [ -d {} ] && [ ! -L {} ]; }; }", make, Passage.ENTRY, Passage.ENTRY));
        commands.addAll(SetAttributes.commands(fresh.with(attributes.mode()), attributes, Kind.DIRECTORY));
        Shell made = Passage.orRefuse(Shell.all(commands), "the directory could not be made as asked");
        return FollowedLink.before(before.via(), Shell.lines(List.of(Passage.to(path()), made)));
    }

    @Override
    public List<Difference> differences(Host host) {
        return List.of(new Difference.Note(path().toString(), "new directory, " + attributes));
    }

    @Override
    public void predict(PredictedFiles files) {
        files.makeDirectory(before, attributes);
    }
}
