package hpcplay.host.file;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.host.system.Download;
import hpcplay.transport.Payload;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/** A zip file, or a tar file in any compression that the host's tar knows. Observing it lists its members. */
public record Archive(Origin origin, Selection selection) implements FileObservation<List<ArchiveMember>> {
    /** Neither tar nor unzip exits with this. */
    private static final int NOT_FETCHED = 99;

    /** Both tools need to seek, so an archive that is sent or fetched lies in a private file for as long as they run. */
    private static final Shell TEMPORARY = Shell.script("""
            archive=$(mktemp --suffix=.archive) || exit
            trap 'rm -f -- "$archive"' EXIT
            trap 'exit 1' HUP INT PIPE TERM""");

    /** While it keeps newer files, tar 1.35 takes each directory that exists for an error, but does all its work. */
    private static final String FORGIVING = """
            said=$(LANGUAGE=C {} 2>&1) || {
              case $said in *'Unexpected inconsistency when making directory'*) ;; *) false ;; esac &&
                ! printf '%s\\n' "$said" | grep -qv -e 'Unexpected inconsistency when making directory' -e 'Exiting with failure'
            } || { printf '%s\\n' "$said" >&2; exit 1; }""";

    public sealed interface Origin {}

    /** A file that hpcplay or the host has. */
    public record Stored(Content.Source source) implements Origin {}

    /** The host fetches it for each use, and keeps no copy. */
    public record Fetched(Download download) implements Origin {}

    /**
     * Which members are taken, and under what names.
     *
     * @param options further words for tar, or for unzip as it unpacks
     */
    public record Selection(List<String> options, List<String> include, List<String> exclude) {
        private Shell forTar(Shell command) {
            Shell whole = command.args(options)
                    .args(exclude.stream()
                            .map(name -> "--exclude=" + name.replaceFirst("/+$", ""))
                            .toList());
            return include.isEmpty() ? whole : whole.operands(include);
        }

        private Shell forZip(Shell command) {
            return command.args(patterns(include))
                    .flag("-x", !exclude.isEmpty())
                    .args(patterns(exclude));
        }

        /** unzip has no {@code --}, so a first dash is escaped. */
        private static List<String> patterns(List<String> names) {
            return names.stream()
                    .map(name -> name.startsWith("-") ? "\\" + name : name)
                    .toList();
        }
    }

    @Override
    public Shell script() {
        return either(
                selection.forZip(Shell.script("unzip -Z -T \"$archive\"")),
                selection.forTar(Shell.script("LC_ALL=C tar -tv -f \"$archive\"")
                        .args(List.of(
                                "--full-time", "--numeric-owner", "--quoting-style=c", "--show-transformed-names"))));
    }

    @Override
    public Optional<Payload> stdin() {
        return origin instanceof Stored stored && stored.source() instanceof Content.Held held
                ? Optional.of(held.payload())
                : Optional.empty();
    }

    @Override
    public List<ArchiveMember> parse(Reply reply) {
        if (reply.status() == NOT_FETCHED) throw HostFailure.missing("cannot fetch the archive: " + reply.complaint());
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
        if (!(origin instanceof Stored stored)) return files.real(this);
        Content.Source source = stored.source() instanceof Content.OnHost file
                ? files.origin(file.path()).source()
                : stored.source();
        if (source instanceof Content.Unknown) throw HostFailure.missing("the archive is known only after apply");
        return files.real(new Archive(new Stored(source), selection));
    }

    public Command unpack(HostPath directory, boolean keepNewer) {
        Shell unzip = Shell.of("unzip", keepNewer ? "-qou" : "-qo").args(selection.options());
        Shell tar = selection.forTar(Shell.script("tar -x -f \"$archive\" -C {}", directory)
                .flag("--keep-newer-files", keepNewer)
                .flag("--warning=none", keepNewer));
        Shell script = either(
                selection
                        .forZip(Shell.script("{} \"$archive\"", unzip))
                        .arg("-d")
                        .arg(directory),
                keepNewer ? Shell.script(FORGIVING, tar) : tar);
        Command command =
                Command.of(Command.Kind.OPEN_ENDED, script).described(directory.toString(), "archive unpacked");
        return stdin().map(command::fed).orElse(command);
    }

    private Shell either(Shell forZip, Shell forTar) {
        return Shell.script("""
                {}
                export TZ=UTC LC_ALL=C.UTF-8
                if [ "$(od -An -N4 -tx1 -- "$archive")" = ' 50 4b 03 04' ]; then
                  {}
                else
                  {}
                fi""", obtain(), forZip, forTar);
    }

    /** Sets {@code $archive}. */
    private Shell obtain() {
        if (origin instanceof Fetched fetched) {
            Shell fetch = fetched.download().into(Shell.script("\"$archive\""));
            return Shell.script("{}\n{} || exit {}", TEMPORARY, fetch, NOT_FETCHED);
        }
        return ((Stored) origin).source() instanceof Content.OnHost file
                ? Shell.script("archive={}", file.path())
                : Shell.script("{}\ncat >\"$archive\" || exit", TEMPORARY);
    }
}
