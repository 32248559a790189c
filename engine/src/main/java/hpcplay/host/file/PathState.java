package hpcplay.host.file;

import hpcplay.host.HostFailure;
import java.util.Optional;

/**
 * What is at a path.
 *
 * @param status empty if nothing is there
 * @param content of a regular file that can be read, if the query asked for it
 * @param via the link that has led here
 */
public record PathState(
        HostPath path,
        Optional<FileStatus> status,
        Optional<Content> content,
        Optional<Link> link,
        Access access,
        Surroundings surroundings,
        Optional<FollowedLink> via) {
    /** A symbolic link's text, and what is at the end of the chain that it starts: itself, if that is a loop. */
    public record Link(String target, PathState end) {}

    public PathState(
            HostPath path,
            Optional<FileStatus> status,
            Optional<Content> content,
            Optional<Link> link,
            Access access,
            Surroundings surroundings) {
        this(path, status, content, link, access, surroundings, Optional.empty());
    }

    public static PathState absent(HostPath path, Surroundings surroundings) {
        return new PathState(path, Optional.empty(), Optional.empty(), Optional.empty(), Access.NONE, surroundings);
    }

    /** What a link leads to; anything else is itself. */
    public PathState followed() {
        return link.map(Link::end)
                .map(end -> end.reachedBy(Optional.of(new FollowedLink(path, end.path))))
                .orElse(this);
    }

    public PathState reachedBy(Optional<FollowedLink> followed) {
        return new PathState(path, status, content, link, access, surroundings, followed);
    }

    public boolean exists() {
        return status.isPresent();
    }

    public boolean is(FileStatus.Kind kind) {
        return status.filter(found -> found.kind() == kind).isPresent();
    }

    public boolean parentExists() {
        return surroundings.directory().isPresent() && surroundings.nearest().equals(path.parent());
    }

    /** The status of something that the task cannot do without. */
    public FileStatus existing() {
        return status.orElseThrow(() -> HostFailure.missing(path + " does not exist"));
    }

    /** The content of a regular file that the task cannot do without. */
    public Content readable() {
        FileStatus.Kind kind = existing().kind();
        if (kind != FileStatus.Kind.FILE) throw new HostFailure(path + " is a " + kind + ", not a file");
        return content.orElseThrow(() -> new HostFailure("cannot read " + path + "; this may need 'become: true'"));
    }

    /** The attributes of what is there if it is of this kind, else those that a new one would get. */
    public Attributes attributesAs(FileStatus.Kind kind) {
        return is(kind) ? existing().attributes() : surroundings.fresh(kind);
    }

    public int umask() {
        return surroundings.creator().umask();
    }
}
