package hpcplay.module.file;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.Scratch;
import hpcplay.host.file.TreeListing;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.template.syntax.Literals;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Joins the files of a directory, in the order of their names, into one. */
public final class AssembleModule implements TaskModule {
    private static final Parameter<String> SRC =
            Parameter.text("src", "The directory of fragments.").required();
    private static final Parameter<String> DEST =
            Parameter.text("dest", "The file to make.").required();
    private static final Parameter<Boolean> REMOTE_SRC =
            Parameter.bool("remote_src", "The fragments are on the host.").orElse(true);
    private static final Parameter<String> DELIMITER =
            Parameter.text("delimiter", "A line to put between fragments; escapes such as \\n are filled in.");
    private static final Parameter<String> REGEXP = Parameter.text("regexp", "Take only files whose names match.");
    private static final Parameter<Boolean> IGNORE_HIDDEN = Parameter.bool(
                    "ignore_hidden", "Leave out files whose names start with a dot.")
            .orElse(false);

    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "assemble",
                    "Join fragments into a file.",
                    SRC,
                    DEST,
                    REMOTE_SRC,
                    DELIMITER,
                    REGEXP,
                    IGNORE_HIDDEN,
                    LocalFiles.DECRYPT)
            .plus(FileParameters.ATTRIBUTES)
            .plus(FileParameters.WRITING);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Draft draft = new Draft(context.host());
        PathQuery dest = PathQuery.checksum(FileParameters.path(arguments, DEST, context));
        Predicate<String> wanted = FileParameters.regex(arguments, REGEXP, 0)
                .map(Lines::matching)
                .orElse(name -> true)
                .and(name -> !(arguments.get(IGNORE_HIDDEN) && name.startsWith(".")));
        List<Content> fragments = arguments.get(REMOTE_SRC)
                ? onHost(FileParameters.path(arguments, SRC, context), wanted, draft)
                : local(wanted, arguments, context);
        Content content = Content.of(join(fragments, arguments))
                .secretIf(arguments.isSecret(DELIMITER) || fragments.stream().anyMatch(Content::secret));
        Optional<HostPath> backup = new FileWriter(draft, arguments)
                .converge(draft.observe(dest).followed(), content, FileParameters.attributes(arguments));
        Result result = FileFields.summary(draft.observe(dest).followed())
                .with("msg", "OK")
                .with("src", arguments.get(SRC))
                .with("dest", dest.path().toString())
                .with("checksum", content.derived(content.checksum()));
        return draft.finish(
                backup.map(file -> result.with("backup_file", file.toString())).orElse(result));
    }

    private static List<Content> onHost(HostPath directory, Predicate<String> wanted, Host host) {
        TreeListing listing = new TreeListing(directory, 1);
        host.prefetch(List.of(PathQuery.status(directory), listing));
        if (host.observe(PathQuery.status(directory)).followed().existing().kind() != Kind.DIRECTORY) {
            throw new HostFailure(directory + " is not a directory");
        }
        List<PathQuery> files = host.observe(listing).keySet().stream()
                .filter(path -> wanted.test(path.name()) && !Scratch.isOne(path))
                .map(PathQuery::content)
                .toList();
        host.prefetch(files);
        return files.stream()
                .map(query -> host.observe(query).followed())
                .filter(state -> state.is(Kind.FILE))
                .map(PathState::readable)
                .toList();
    }

    private static List<Content> local(Predicate<String> wanted, Arguments arguments, Context context) {
        Path directory = context.source("files", arguments.get(SRC));
        if (!Files.isDirectory(directory)) throw new HostFailure(directory + " is not a directory");
        return LocalFiles.below(directory, 1).stream()
                .filter(file -> Files.isRegularFile(file) && wanted.test(LocalFiles.name(file)))
                .map(file -> LocalFiles.content(file, arguments, context))
                .toList();
    }

    private static String join(List<Content> fragments, Arguments arguments) {
        String delimiter = arguments
                .find(DELIMITER)
                .filter(text -> !text.isEmpty())
                .map(text -> Lines.ended(Literals.unescape(text)))
                .orElse("");
        StringBuilder joined = new StringBuilder();
        for (int i = 0; i < fragments.size(); i++) {
            String text = fragments.get(i).text();
            joined.append(i == fragments.size() - 1 ? text : Lines.ended(text) + delimiter);
        }
        return joined.toString();
    }
}
