package hpcplay.module.file;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.ArchiveMember;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.TreeListing;
import hpcplay.host.file.WantedAttributes;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An archive's members at the paths that they get in a directory. */
final class Unpacked {
    private final HostPath directory;
    private final SortedMap<HostPath, ArchiveMember> members = new TreeMap<>();
    /** What gets the task's attributes: the members, and the top directories even if they are not listed. */
    private final Set<HostPath> owned = new HashSet<>();

    Unpacked(HostPath directory, List<ArchiveMember> listed) {
        this.directory = directory;
        for (ArchiveMember member : listed) {
            if (HostPath.of(member.name()).names().contains("..")) {
                throw new HostFailure("the archive's member '" + member.name() + "' would lie outside 'dest'");
            }
            members.put(directory.resolve("./" + member.name()), member);
        }
        owned.addAll(members.keySet());
        members.remove(directory);
        members.keySet().forEach(path -> owned.add(path.prefix(directory.depth() + 1)));
    }

    boolean isComplete(Host host, boolean keepNewer) {
        Map<HostPath, FileStatus> found = look(host);
        Map<PathQuery, String> doubtfulLinks = new LinkedHashMap<>();
        for (Map.Entry<HostPath, ArchiveMember> entry : members.entrySet()) {
            ArchiveMember member = entry.getValue();
            FileStatus file = found.get(entry.getKey());
            if (file == null) return false;
            if (keepNewer && member.isSupersededBy(file)) continue;
            if (!member.isUnpackedAs(file)) return false;
            // A link that still has the archive's time has not been made anew, which saves asking for its target.
            if (!member.hasTimeOf(file))
                member.target().ifPresent(target -> doubtfulLinks.put(PathQuery.status(entry.getKey()), target));
        }
        host.prefetch(List.copyOf(doubtfulLinks.keySet()));
        return doubtfulLinks.entrySet().stream()
                .allMatch(link -> host.observe(link.getKey())
                        .link()
                        .filter(present -> present.target().equals(link.getValue()))
                        .isPresent());
    }

    /** The archive's own directories at whose paths something is already, by their names below the directory. */
    List<String> taken(Host host) {
        Map<HostPath, FileStatus> found = look(host);
        return Stream.concat(
                        Stream.of(directory).filter(owned::contains),
                        members.keySet().stream().filter(path -> isListedDirectory(path) && found.containsKey(path)))
                .map(path -> path.relativeTo(directory))
                .toList();
    }

    /** The links that members lie behind, and that no member replaces. */
    List<HostPath> linksOnTheWay(Host host) {
        Map<HostPath, FileStatus> found = look(host);
        return parents().stream()
                .filter(path -> !members.containsKey(path)
                        && found.containsKey(path)
                        && found.get(path).kind() == Kind.LINK)
                .toList();
    }

    private boolean isListedDirectory(HostPath path) {
        ArchiveMember member = members.get(path);
        return member != null && member.type() == 'd';
    }

    /** Plans the wanted attributes for the members that are there. */
    Draft adjust(Host host, WantedAttributes wanted, int umask) {
        Draft draft = new Draft(host);
        if (wanted.equals(WantedAttributes.NONE)) return draft;
        if (owned.contains(directory))
            draft.adjust(host.observe(PathQuery.status(directory)).followed(), wanted);
        look(host).forEach((path, status) -> {
            if (owned.contains(path)) draft.adjust(path, status, wanted, umask);
        });
        return draft;
    }

    /** What is in the members' directories. Nothing behind a link counts, as a link may lead anywhere. */
    private Map<HostPath, FileStatus> look(Host host) {
        SortedSet<HostPath> parents = parents();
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

    private SortedSet<HostPath> parents() {
        SortedSet<HostPath> parents = new TreeSet<>();
        for (HostPath path : members.keySet()) {
            IntStream.range(directory.depth(), path.depth()).forEach(depth -> parents.add(path.prefix(depth)));
        }
        return parents;
    }
}
