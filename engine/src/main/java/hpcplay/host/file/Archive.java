package hpcplay.host.file;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.transport.Payload;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/**
 * A zip file, or a tar file in any compression that the host's tar knows. Observing it lists its members.
 *
 * @param options further words for tar, or for unzip as it unpacks
 */
public record Archive(Content.Source source, List<String> options) implements FileObservation<List<ArchiveMember>> {
    /** Both tools need to seek, so an archive that is sent lies in a private file for as long as they run. */
    private static final Shell RECEIVE = Shell.script("""
            archive=$(mktemp --suffix=.archive) || exit
            trap 'rm -f -- "$archive"' EXIT
            trap 'exit 1' HUP INT PIPE TERM
            cat >"$archive" || exit""");

    @Override
    public Shell script() {
        return either(
                Shell.script("unzip -Z -T \"$archive\""),
                Shell.script(
                        "LC_ALL=C tar -tv -f \"$archive\" {}",
                        Shell.of("--full-time", "--numeric-owner", "--quoting-style=c", "--show-transformed-names")
                                .args(options)));
    }

    @Override
    public Optional<Payload> stdin() {
        return source instanceof Content.Held held ? Optional.of(held.payload()) : Optional.empty();
    }

    @Override
    public List<ArchiveMember> parse(Reply reply) {
        if (reply.status() == 127) throw HostFailure.missing(reply.complaint() + "; install it first");
        if (!reply.succeeded()) throw new HostFailure("cannot read the archive: " + reply.complaint());
        if (reply.cut()) throw new HostFailure("the archive has too many members to list");
        return reply.stdout()
                .lines()
                .flatMap(line -> ArchiveMember.parse(line).stream())
                .toList();
    }

    @Override
    public List<ArchiveMember> predict(PredictedFiles files) {
        Content.Source origin = source instanceof Content.OnHost file
                ? files.origin(file.path()).source()
                : source;
        if (origin instanceof Content.Unknown) throw HostFailure.missing("the archive is known only after apply");
        return files.real(new Archive(origin, options));
    }

    public Command unpack(HostPath directory) {
        Shell script = either(
                Shell.script("{} \"$archive\" -d {}", Shell.of("unzip", "-qo").args(options), directory),
                Shell.script(
                        "tar -x -f \"$archive\" {}",
                        Shell.of("-C", directory.toString()).args(options)));
        Command command =
                Command.of(Command.Kind.OPEN_ENDED, script).described(directory.toString(), "archive unpacked");
        return stdin().map(command::fed).orElse(command);
    }

    private Shell either(Shell forZip, Shell forTar) {
        return Shell.script(
                """
                {}
                export TZ=UTC LC_ALL=C.UTF-8
                if [ "$(od -An -N4 -tx1 -- "$archive")" = ' 50 4b 03 04' ]; then
                  {}
                else
                  {}
                fi""",
                source instanceof Content.OnHost file ? Shell.script("archive={}", file.path()) : RECEIVE,
                forZip,
                forTar);
    }
}
