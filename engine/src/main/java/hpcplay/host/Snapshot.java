package hpcplay.host;

import hpcplay.host.file.Attributes;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.PathState;
import java.util.Optional;

/**
 * What is at a path, in the few terms that a stored script or a rollback compares.
 *
 * @param content a file's checksum or a link's target; empty if it was not looked at, or is secret
 */
public record Snapshot(String kind, Optional<String> content, Optional<Ownership> ownership) {
    public static final Snapshot ABSENT = new Snapshot("absent", Optional.empty(), Optional.empty());

    /** The mode is in octal. */
    public record Ownership(String owner, String group, String mode) {
        public static Ownership of(Attributes attributes) {
            return new Ownership(
                    attributes.owner().name(),
                    attributes.group().name(),
                    attributes.mode().toString());
        }
    }

    public static Snapshot of(PathState state) {
        Optional<String> content = state.link()
                .map(PathState.Link::target)
                .or(() -> state.content().flatMap(Snapshot::checksum));
        return state.status()
                .map(status -> of(status.kind(), content, status.attributes()))
                .orElse(ABSENT);
    }

    static Snapshot of(FileStatus.Kind kind, Optional<String> content, Attributes attributes) {
        return new Snapshot(kind.toString(), content, Optional.of(Ownership.of(attributes)));
    }

    /** A short secret could be guessed from its checksum. */
    static Optional<String> checksum(Content content) {
        return content.checksum().filter(sum -> !content.secret());
    }

    public boolean is(FileStatus.Kind other) {
        return kind.equals(other.toString());
    }

    public boolean exists() {
        return !equals(ABSENT);
    }

    public Snapshot withContent(Optional<String> other) {
        return new Snapshot(kind, other, ownership);
    }

    /** Whether the other agrees in all that this one knows. */
    public boolean describes(Snapshot other) {
        return kind.equals(other.kind)
                && (content.isEmpty() || content.equals(other.content))
                && (ownership.isEmpty() || ownership.equals(other.ownership));
    }
}
