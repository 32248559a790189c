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
import hpcplay.host.file.WantedAttributes;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import java.util.List;
import java.util.Optional;

/** Unpacks an archive into a directory, unless all its members are there. */
public final class UnarchiveModule implements TaskModule {
    private static final Parameter<String> SRC =
            Parameter.text("src", "A tar or zip file.").required();
    private static final Parameter<String> DEST =
            Parameter.text("dest", "The directory to unpack in. It must exist.").required();
    private static final Parameter<Boolean> REMOTE_SRC =
            Parameter.bool("remote_src", "The archive is on the host.").orElse(false);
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
                    CREATES,
                    EXTRA_OPTS,
                    LIST_FILES,
                    LocalFiles.DECRYPT)
            .plus(FileParameters.ATTRIBUTES);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        Optional<HostPath> made = arguments
                .find(CREATES)
                .map(text -> HostPath.written(text, host))
                .filter(path -> host.observe(PathQuery.status(path)).followed().exists());
        if (made.isPresent()) {
            return Step.done(Result.ok().with("skipped", true).with("msg", "skipped, since " + made.get() + " exists"));
        }
        HostPath dest = FileParameters.path(arguments, DEST, context);
        PathState directory = host.observe(PathQuery.status(dest)).followed();
        if (directory.existing().kind() != Kind.DIRECTORY) throw new HostFailure(dest + " is not a directory");
        Archive archive = new Archive(source(arguments, context), arguments.get(EXTRA_OPTS));
        List<ArchiveMember> listed = host.observe(archive);
        Unpacked unpacked = new Unpacked(dest, listed);
        Result summary = FileFields.summary(directory).with("dest", dest.toString());
        Result result = arguments.get(LIST_FILES)
                ? summary.with("files", listed.stream().map(ArchiveMember::name).toList())
                : summary;
        WantedAttributes wanted = FileParameters.attributes(arguments);
        if (unpacked.isComplete(host))
            return unpacked.adjust(host, wanted, directory.umask()).finish(result);
        return new Step.Apply(
                List.of(archive.unpack(dest)),
                outcomes -> unpacked.adjust(host, wanted, directory.umask()).finish(result.changed(true)));
    }

    private static Content.Source source(Arguments arguments, Context context) {
        if (arguments.get(SRC).contains("://")) {
            throw new HostFailure("'src' cannot be a URL; download the archive in an earlier task");
        }
        if (!arguments.get(REMOTE_SRC)) {
            return LocalFiles.content(context.source("files", arguments.get(SRC)), arguments, context)
                    .source();
        }
        PathState file = context.host()
                .observe(PathQuery.status(FileParameters.path(arguments, SRC, context)))
                .followed();
        if (file.existing().kind() != Kind.FILE) throw new HostFailure(file.path() + " is not a file");
        return new Content.OnHost(file.path());
    }
}
