package hpcplay.host.file;

import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/**
 * A link that a task has followed to its end. A change there first has the host check it.
 *
 * <p>As an observation it tells why root must not follow it, if it must not. Its place is then no excuse for it, because
 * the task that asks may be about to close that directory.
 */
public record FollowedLink(HostPath link, HostPath end) implements FileObservation<Optional<String>> {
    /** Exits if a user has planted it, or if it leads elsewhere by now. */
    private Shell check() {
        return check(Shell.of("resolve").arg(link));
    }

    /** The script, after the check of the link that has led to its path. */
    public static Shell before(Optional<FollowedLink> via, Shell script) {
        return via.map(link -> Shell.lines(List.of(link.check(), script))).orElse(script);
    }

    @Override
    public Shell script() {
        return check(Shell.of("resolve").arg(link).arg("anywhere"));
    }

    @Override
    public Optional<String> parse(Reply reply) {
        return reply.failure();
    }

    @Override
    public Optional<String> predict(PredictedFiles files) {
        return files.isMade(link, false) ? Optional.empty() : files.real(this);
    }

    private Shell check(Shell resolve) {
        return Passage.within(Shell.script(
                "path={} && {}\n[ \"${reached:-/}\" = \"$path\" ] || refuse {}",
                end,
                resolve,
                link + " no longer leads to it"));
    }
}
