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

    /** By any other name, unzip would take the archive for a pattern. */
    private static final String ARCHIVE = "/proc/self/fd/6";

    /** Both tools need to seek, so an archive that is sent or fetched lies in a file, which has no name. */
    private static final Shell TEMPORARY = Scratch.naming(Shell.script("""
            start=$PWD
            cd -- "${TMPDIR:-/tmp}" && name_scratch && (umask 077 && set -C && : >"$scratch") || exit
            command exec 6<"$scratch" && rm -f -- "$scratch" && go_back || exit"""));

    /** While it keeps newer files, tar 1.35 takes each directory that exists for an error, but does all its work. */
    private static final String FORGIVING = """
            said=$(LANGUAGE=C {} 2>&1) || {
              case $said in *'Unexpected inconsistency when making directory'*) ;; *) false ;; esac &&
                ! printf '%s\\n' "$said" | grep -qv -e 'Unexpected inconsistency when making directory' -e 'Exiting with failure'
            } || { printf '%s\\n' "$said" >&2; exit 1; }""";

    public sealed interface Origin {}

    /** A file that hpcplay or the host has. */
    public record Stored(Content.Source source) implements Origin {}

    /** The host fetches it for each use, and keeps no copy. A secret URL is kept from apt's helper, whose arguments all can see. */
    public record Fetched(Download download, boolean secret) implements Origin {}

    /**
     * Which members are taken, and under what names.
     *
     * @param options further words for tar, or for unzip as it unpacks
     */
    public record Selection(List<String> options, List<String> include, List<String> exclude) {
        private Shell forTar(Shell command) {
            Shell whole = command.arg("--no-unquote")
                    .args(options)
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
        return obtained(either(
                selection.forZip(Shell.of("unzip", "-Z", "-T", ARCHIVE)),
                selection.forTar(Shell.script("LC_ALL=C tar -tv -f {}", ARCHIVE)
                        .args(List.of(
                                "--full-time", "--numeric-owner", "--quoting-style=c", "--show-transformed-names")))));
    }

    @Override
    public Optional<Payload> stdin() {
        if (origin instanceof Fetched fetched)
            return Content.of(fetched.download().url() + "\n").payload();
        return origin instanceof Stored stored && stored.source() instanceof Content.Held held
                ? Optional.of(held.payload())
                : Optional.empty();
    }

    @Override
    public List<ArchiveMember> parse(Reply reply) {
        if (reply.status() == NOT_FETCHED) throw HostFailure.missing("cannot fetch the archive: " + reply.complaint());
        if (reply.lacksProgram()) throw HostFailure.missing(reply.complaint() + "; install it first");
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

    public Command unpack(Unpacking how) {
        boolean keepNewer = how.keepNewer();
        Shell target = how.target(selection.options());
        Shell unzip = Shell.of("unzip", keepNewer ? "-qou" : "-qo")
                .args(selection.options())
                .arg(ARCHIVE);
        Shell tar = selection.forTar(Shell.script("tar -x -f {} -C {}", ARCHIVE, target)
                .flag("--keep-newer-files", keepNewer)
                .flag("--warning=none", keepNewer));
        // unzip leaves the directories that exist as they are.
        Shell unpack = either(
                Shell.script("export taken=''\n{} -d {}", selection.forZip(unzip), target),
                keepNewer ? Shell.script(FORGIVING, tar) : tar);
        Command command = Command.of(Command.Kind.OPEN_ENDED, obtained(how.around(unpack, selection.options())))
                .described(
                        how.directory()
                                .via()
                                .map(FollowedLink::link)
                                .orElse(how.directory().path())
                                .toString(),
                        "archive unpacked");
        return stdin().map(command::fed).orElse(command);
    }

    private static Shell either(Shell forZip, Shell forTar) {
        return Shell.script("""
                if [ "$(od -An -N4 -tx1 {})" = ' 50 4b 03 04' ]; then
                {}
                else
                {}
                fi""", ARCHIVE, forZip, forTar);
    }

    private Shell obtained(Shell use) {
        return Shell.script("{}\nexport TZ=UTC LC_ALL=C.UTF-8\n{}", obtain(), use);
    }

    private Shell obtain() {
        if (origin instanceof Fetched fetched) {
            Shell fetch = Shell.script(
                    "{}\n{} || exit {}", TEMPORARY, fetched.download().fedInto(ARCHIVE), NOT_FETCHED);
            if (!fetched.secret()) return fetch;
            return Shell.script(
                    "{ command -v curl || command -v wget; } >/dev/null || { echo {} >&2; exit {}; }\n{}",
                    Download.NO_TOOL,
                    NOT_FETCHED,
                    fetch);
        }
        return ((Stored) origin).source() instanceof Content.OnHost file
                ? Shell.script("command exec 6<{} || exit", file.path())
                : Shell.script("{}\ncat >{} || exit", TEMPORARY, ARCHIVE);
    }
}
