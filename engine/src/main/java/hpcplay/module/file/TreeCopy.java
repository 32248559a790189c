package hpcplay.module.file;

import hpcplay.host.file.FileStatus;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.ModeRule;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.Scratch;
import hpcplay.host.file.TreeListing;
import hpcplay.host.file.WantedAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Copies what a directory holds into the root. Nothing there is removed. */
record TreeCopy(Placement placement, HostPath root) {
    /** The names that need a closer look. Looking at the directories first spares questions about what missing ones hold. */
    List<String> unsettled(LocalTree tree) {
        List<PathQuery> directories = Stream.concat(
                        Stream.of(""), tree.names().stream().filter(tree::isDirectory))
                .map(name -> PathQuery.checksum(root.resolve(name)))
                .toList();
        placement.draft().prefetch(directories);
        directories.forEach(placement.draft()::observe);
        Set<String> settled = look(root).exists() ? new SettledFiles(placement, root).among(tree.files()) : Set.of();
        return tree.names().stream().filter(name -> !settled.contains(name)).toList();
    }

    void fromLocal(LocalTree tree, List<String> names) {
        start(names.stream().map(root::resolve), placement.directoryAttributes());
        for (String name : names) {
            HostPath path = root.resolve(name);
            Optional.ofNullable(tree.files().get(name)).ifPresent(source -> placement.put(path, source, false));
            Optional.ofNullable(tree.linkTargets().get(name)).ifPresent(target -> link(path, target));
            if (tree.isDirectory(name))
                directory(path, placement.directoryAttributes(), placement.directoryAttributes());
        }
    }

    /** Links stay links, and modes are kept unless the task gives others. */
    void fromHost(HostPath directory) {
        Map<HostPath, FileStatus> entries = new TreeMap<>(placement.draft().observe(TreeListing.whole(directory)));
        entries.keySet().removeIf(Scratch::isOne);
        WantedAttributes ownership = FileParameters.ownership(placement.arguments());
        // A destination that is written as a directory is only the place for the copies, not itself one.
        boolean onlyAPlace = root.equals(placement.destination())
                && placement.arguments().get(Placement.DEST).endsWith("/");
        start(
                entries.keySet().stream().flatMap(file -> Stream.of(file, root.resolve(file.relativeTo(directory)))),
                onlyAPlace
                        ? placement.directoryAttributes()
                        : like(look(directory).followed().existing()));
        placement.draft().adjust(look(root).followed(), ownership);
        entries.forEach((file, status) -> {
            HostPath path = root.resolve(file.relativeTo(directory));
            PathState source = look(file);
            if (source.is(Kind.DIRECTORY)) {
                directory(path, like(status), ownership);
            } else if (source.link().isPresent()) {
                link(path, source.link().get().target());
            } else {
                placement.put(path, Placement.Source.onHost(source, file.name()), true);
            }
        });
    }

    private WantedAttributes like(FileStatus directory) {
        WantedAttributes wanted = placement.directoryAttributes();
        return wanted.withMode(wanted.mode().or(() -> Optional.of(ModeRule.exactly(directory.mode()))));
    }

    private void directory(HostPath path, WantedAttributes ifNew, WantedAttributes ifThere) {
        PathState state = look(path);
        if (state.followed().is(Kind.DIRECTORY)) placement.draft().adjust(state.followed(), ifThere);
        else placement.draft().makeDirectory(state, ifNew);
    }

    private void start(Stream<HostPath> paths, WantedAttributes ofRoot) {
        Draft draft = placement.draft();
        draft.prefetch(
                Stream.concat(Stream.of(root), paths).map(PathQuery::checksum).toList());
        draft.makeParents(look(root), placement.directoryAttributes());
        draft.makeDirectory(look(root), ofRoot);
    }

    private void link(HostPath path, String target) {
        if (look(path).exists() && !placement.arguments().get(Placement.FORCE)) return;
        new Links(placement.draft(), true).symbolic(look(path), Optional.of(target));
        placement.draft().adjust(look(path), FileParameters.ownership(placement.arguments()));
    }

    private PathState look(HostPath path) {
        return placement.draft().observe(PathQuery.checksum(path));
    }
}
