package hpcplay.module.file;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.Archive;
import hpcplay.host.file.ArchiveMember;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.Unpacking;
import hpcplay.host.file.WantedAttributes;
import hpcplay.host.system.Download;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Unpacks an archive into a directory, unless all its members are there. */
public final class UnarchiveModule implements TaskModule {
    private static final Parameter<String> SRC = Parameter.text(
                    "src", "A tar or zip file; with 'remote_src', also a URL.")
            .required();
    private static final Parameter<String> DEST =
            Parameter.text("dest", "The directory to unpack in. It must exist.").required();
    private static final Parameter<Boolean> REMOTE_SRC =
            Parameter.bool("remote_src", "The archive is on the host.").orElse(false);
    private static final Parameter<Boolean> COPY =
            Parameter.bool("copy", "The opposite of 'remote_src', its newer name.");
    private static final Parameter<Boolean> VALIDATE_CERTS = Parameter.bool(
                    "validate_certs", "Check the certificate of the server that a URL names.")
            .orElse(true);
    private static final Parameter<List<String>> INCLUDE = Parameter.list(
                    "include", "Unpack only these members. For a zip file they may be shell patterns.")
            .orElse(List.of());
    private static final Parameter<List<String>> EXCLUDE = Parameter.list(
                    "exclude", "Leave out the members that match these shell patterns.")
            .orElse(List.of());
    private static final Parameter<Boolean> KEEP_NEWER = Parameter.bool(
                    "keep_newer", "Do not replace a file that is newer than the archive's.")
            .orElse(false);
    private static final Parameter<Long> IO_BUFFER_SIZE =
            Parameter.integer("io_buffer_size", "Has no effect: it only tunes how Ansible reads files.");
    private static final Parameter<String> CREATES = Parameter.text("creates", "Do nothing if this path exists.");
    private static final Parameter<List<String>> EXTRA_OPTS =
            Parameter.list("extra_opts", "Further arguments for tar or unzip.").orElse(List.of());
    private static final Parameter<Boolean> LIST_FILES =
            Parameter.bool("list_files", "Return the members' names.").orElse(false);

    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "unarchive",
                    "Unpack an archive.",
                    SRC,
                    DEST,
                    REMOTE_SRC,
                    COPY,
                    VALIDATE_CERTS,
                    INCLUDE,
                    EXCLUDE,
                    KEEP_NEWER,
                    CREATES,
                    EXTRA_OPTS,
                    LIST_FILES,
                    LocalFiles.DECRYPT,
                    IO_BUFFER_SIZE,
                    FileParameters.NO_UNSAFE_WRITES)
            .plus(FileParameters.ATTRIBUTES)
            .atMostOneOf(REMOTE_SRC, COPY)
            .atMostOneOf(INCLUDE, EXCLUDE);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        HostPath dest = FileParameters.path(arguments, DEST, context);
        Optional<HostPath> creates = arguments.find(CREATES).map(text -> HostPath.written(text, host));
        Unfinished unfinished = Unfinished.of(dest, creates);
        host.prefetch(
                Stream.concat(creates.map(PathQuery::status).stream(), Stream.of(PathQuery.status(dest), unfinished))
                        .toList());
        boolean resumed = host.observe(unfinished);
        if (!resumed
                && creates.filter(path ->
                                host.observe(PathQuery.status(path)).followed().exists())
                        .isPresent()) {
            return Step.done(
                    Result.ok().with("skipped", true).with("msg", "skipped, since " + creates.get() + " exists"));
        }
        PathState directory = host.observe(PathQuery.status(dest)).followed();
        if (directory.existing().kind() != Kind.DIRECTORY) throw new HostFailure(dest + " is not a directory");
        Archive archive = new Archive(
                origin(arguments, context),
                new Archive.Selection(arguments.get(EXTRA_OPTS), arguments.get(INCLUDE), arguments.get(EXCLUDE)));
        List<ArchiveMember> listed = host.observe(archive);
        Unpacked unpacked = new Unpacked(dest, listed);
        Function<Boolean, Step> finish = changed -> {
            Draft draft = unpacked.adjust(host, FileParameters.attributes(arguments), directory.umask());
            return draft.finish(result(draft, dest, listed, arguments).changed(changed));
        };
        if (!resumed && unpacked.isComplete(host, arguments.get(KEEP_NEWER))) return finish.apply(false);
        WantedAttributes wanted = FileParameters.attributes(arguments);
        // So that a missing account is found before anything is unpacked.
        wanted.applyTo(directory.existing().attributes(), Kind.DIRECTORY, directory.umask(), host);
        // Without 'creates', any later run sets the attributes.
        boolean last = creates.isEmpty() || wanted.equals(WantedAttributes.NONE);
        Unpacking how = new Unpacking(
                directory,
                unpacked.taken(host).stream().map(directory.path()::resolve).toList(),
                unpacked.linksOnTheWay(host),
                wanted,
                arguments.get(KEEP_NEWER),
                unfinished.mark(),
                last);
        Step step = new Step.Apply(List.of(archive.unpack(how)), outcomes -> finish.apply(true));
        return last ? step : unfinished.removedAfter(step);
    }

    private static Result result(Draft draft, HostPath dest, List<ArchiveMember> listed, Arguments arguments) {
        Result result = FileFields.summary(draft.observe(PathQuery.status(dest)).followed())
                .with("dest", dest.toString());
        // A URL may hold a password.
        if (!isUrl(arguments)) result = result.with("src", arguments.get(SRC));
        return arguments.get(LIST_FILES)
                ? result.with("files", listed.stream().map(ArchiveMember::name).toList())
                : result;
    }

    private static boolean isUrl(Arguments arguments) {
        return arguments.get(SRC).contains("://");
    }

    private static Archive.Origin origin(Arguments arguments, Context context) {
        boolean remote = arguments.find(COPY).map(copy -> !copy).orElse(arguments.get(REMOTE_SRC));
        if (isUrl(arguments)) {
            if (!remote) throw new HostFailure("a URL as 'src' needs 'remote_src: true'; the host then fetches it");
            return new Archive.Fetched(
                    new Download(arguments.get(SRC), arguments.get(VALIDATE_CERTS)), arguments.isSecret(SRC));
        }
        if (!remote) {
            return new Archive.Stored(
                    LocalFiles.content(context.source("files", arguments.get(SRC)), arguments, context)
                            .source());
        }
        PathState file = context.host()
                .observe(PathQuery.status(FileParameters.path(arguments, SRC, context)))
                .followed();
        if (file.existing().kind() != Kind.FILE) throw new HostFailure(file.path() + " is not a file");
        return new Archive.Stored(new Content.OnHost(file.path()));
    }
}
