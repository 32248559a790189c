package hpcplay.module.file;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.ArchiveMember;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.TreeListing;
import hpcplay.host.file.WantedAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** An archive's members at the paths that they get in a directory. */
final class Unpacked {
    private final HostPath directory;
    private final SortedMap<HostPath, ArchiveMember> members = new TreeMap<>();

    Unpacked(HostPath directory, List<ArchiveMember> listed) {
        this.directory = directory;
        for (ArchiveMember member : listed) {
            if (HostPath.of(member.name()).names().contains("..")) {
                throw new HostFailure("the archive's member '" + member.name() + "' would lie outside 'dest'");
            }
            members.put(directory.resolve("./" + member.name()), member);
        }
        members.remove(directory);
    }

    boolean isComplete(Host host) {
        Map<HostPath, FileStatus> found = look(host);
        return members.entrySet().stream()
                .allMatch(member -> Optional.ofNullable(found.get(member.getKey()))
                        .filter(member.getValue()::isUnpackedAs)
                        .isPresent());
    }

    /** Plans the wanted attributes for the members that are there. */
    Draft adjust(Host host, WantedAttributes wanted, int umask) {
        Draft draft = new Draft(host);
        if (wanted.equals(WantedAttributes.NONE)) return draft;
        look(host).forEach((path, status) -> {
            if (members.containsKey(path)) draft.adjust(path, status, wanted, umask);
        });
        return draft;
    }

    /** What is in the members' directories. Nothing behind a link counts, as a link may lead anywhere. */
    private Map<HostPath, FileStatus> look(Host host) {
        SortedSet<HostPath> parents = new TreeSet<>();
        for (HostPath path : members.keySet()) {
            IntStream.range(directory.depth(), path.depth()).forEach(depth -> parents.add(path.prefix(depth)));
        }
        host.prefetch(parents.stream().map(parent -> new TreeListing(parent, 1)).toList());
        SortedMap<HostPath, FileStatus> found = new TreeMap<>();
        for (HostPath parent : parents) {
            FileStatus status = found.get(parent);
            if (parent.equals(directory) || (status != null && status.kind() == Kind.DIRECTORY)) {
                found.putAll(host.observe(new TreeListing(parent, 1)));
            }
        }
        return found;
    }
}
