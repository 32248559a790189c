package hpcplay.module.packaging;

import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.TreeListing;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A mark for each file that defines repositories, as the package manager finds them: no dry run's writes are laid over
 * this. It is empty once a dry run has predicted a new index.
 */
record RepositoryFiles(HostPath folder) implements Observation<Optional<List<String>>> {
    /** Whether the real run will have an index that the host lacks now. */
    boolean indexIsToChange(Host host) {
        host.prefetch(List.of(this, listing()));
        return !host.observe(this).equals(Optional.of(marks(host.observe(listing()))));
    }

    @Override
    public Shell script() {
        return listing().script();
    }

    @Override
    public Optional<List<String>> parse(Reply reply) {
        return Optional.of(marks(listing().parse(reply)));
    }

    private TreeListing listing() {
        return new TreeListing(folder, 1);
    }

    private static List<String> marks(Map<HostPath, FileStatus> files) {
        return files.entrySet().stream()
                .map(file -> file.getKey() + " " + file.getValue().inode() + " "
                        + file.getValue().times().modification())
                .toList();
    }
}
