package hpcplay.module.file;

import hpcplay.host.file.FileStatus;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.ModeRule;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.TreeListing;
import hpcplay.host.file.WantedAttributes;
import hpcplay.module.api.Context;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Copies what a directory holds into the root. Nothing there is removed, and directories there stay as they are. */
record TreeCopy(Placement placement, HostPath root) {
    /** Links are followed, except those that lead nowhere. */
    void fromLocal(Path directory, Context context) {
        List<Path> files = LocalFiles.below(directory, Integer.MAX_VALUE);
        start(files.stream().map(file -> root.resolve(directory.relativize(file).toString())));
        for (Path file : files) {
            HostPath path = root.resolve(directory.relativize(file).toString());
            if (Files.isDirectory(file)) {
                placement.draft().makeDirectory(look(path), placement.directoryAttributes());
            } else if (Files.exists(file)) {
                placement.put(
                        path, LocalFiles.source(file, LocalFiles.content(file, placement.arguments(), context)), false);
            } else {
                link(path, LocalFiles.linkTarget(file));
            }
        }
    }

    /** Links stay links, and modes are kept unless the task gives others. */
    void fromHost(HostPath directory) {
        Map<HostPath, FileStatus> entries = placement.draft().observe(TreeListing.whole(directory));
        start(entries.keySet().stream().flatMap(file -> Stream.of(file, root.resolve(file.relativeTo(directory)))));
        entries.forEach((file, status) -> {
            HostPath path = root.resolve(file.relativeTo(directory));
            PathState source = look(file);
            if (source.is(Kind.DIRECTORY)) {
                WantedAttributes wanted = placement.directoryAttributes();
                Optional<ModeRule> mode = wanted.mode().or(() -> Optional.of(ModeRule.exactly(status.mode())));
                placement.draft().makeDirectory(look(path), wanted.withMode(mode));
            } else if (source.link().isPresent()) {
                link(path, source.link().get().target());
            } else {
                placement.put(path, Placement.Source.onHost(source, file.name()), true);
            }
        });
    }

    private void start(Stream<HostPath> paths) {
        Draft draft = placement.draft();
        draft.prefetch(
                Stream.concat(Stream.of(root), paths).map(PathQuery::checksum).toList());
        draft.makeParents(look(root), placement.directoryAttributes());
        draft.makeDirectory(look(root), placement.directoryAttributes());
    }

    private void link(HostPath path, String target) {
        if (look(path).exists() && !placement.arguments().get(Placement.FORCE)) return;
        new Links(placement.draft(), true).symbolic(look(path), Optional.of(target));
    }

    private PathState look(HostPath path) {
        return placement.draft().observe(PathQuery.checksum(path));
    }
}
