package hpcplay.host.system;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** All that is mounted, in the order of mounting. It is read without touching any of it, so a dead server is harmless. */
public record MountTable(List<Mount> mounts) {
    public static final Observation<MountTable> QUERY = new Query();

    private record Query() implements Observation<MountTable> {
        @Override
        public Shell script() {
            return Shell.of("cat", "/proc/self/mountinfo");
        }

        @Override
        public MountTable parse(Reply reply) {
            if (!reply.succeeded()) throw new HostFailure("cannot list the mounts: " + reply.complaint());
            return MountTable.parse(reply.stdout());
        }
    }

    /** Reads the text of /proc/self/mountinfo. */
    public static MountTable parse(String text) {
        return new MountTable(Stream.of(text.split("\n"))
                .filter(line -> !line.isEmpty())
                .map(Mount::parse)
                .toList());
    }

    /** The topmost mount on exactly this path. */
    public Optional<Mount> at(HostPath point) {
        return mounts.stream().filter(mount -> mount.point().equals(point)).reduce((lower, upper) -> upper);
    }

    /** Whether the mount is a bind of this folder, whose path must hold no link. */
    public boolean binds(Mount mount, HostPath folder) {
        return mounts.stream()
                .filter(other -> other.device().equals(mount.device()) && folder.isWithin(other.point()))
                .anyMatch(other ->
                        other.root().resolve(folder.relativeTo(other.point())).equals(mount.root()));
    }

    public MountTable with(Mount added) {
        return new MountTable(Stream.concat(mounts.stream(), Stream.of(added)).toList());
    }

    public MountTable without(Mount removed) {
        List<Mount> rest = new ArrayList<>(mounts);
        rest.remove(removed);
        return new MountTable(List.copyOf(rest));
    }
}
