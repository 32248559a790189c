package hpcplay.host.file;

import java.util.Optional;

/**
 * What decides whether a file can be made at a path, and how it would turn out.
 *
 * @param nearest the nearest ancestor that exists
 * @param directory its status, after links; empty if it is no directory
 * @param direct whether it is a directory with no link on the way to it
 */
public record Surroundings(HostPath nearest, Optional<FileStatus> directory, boolean direct, Creator creator) {
    /** The account that looks at the host and would make the file. */
    public record Creator(Principal user, Principal group, int umask) {}

    /** What a new file gets if nothing is asked for. */
    public Attributes fresh(FileStatus.Kind kind) {
        Optional<Attributes> above = directory.map(FileStatus::attributes);
        Optional<Attributes> handsDownGroup =
                above.filter(parent -> parent.mode().hasAny(Mode.SET_GROUP));
        int bits = 0777;
        if (kind == FileStatus.Kind.DIRECTORY) {
            bits = (0777 & ~creator.umask()) | (handsDownGroup.isPresent() ? Mode.SET_GROUP : 0);
        } else if (kind != FileStatus.Kind.LINK) {
            bits = 0666 & ~creator.umask();
        }
        return new Attributes(
                creator.user(),
                handsDownGroup.map(Attributes::group).orElse(creator.group()),
                new Mode(bits),
                above.flatMap(Attributes::selinuxType));
    }
}
