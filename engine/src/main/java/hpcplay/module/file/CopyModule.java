package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts a file, a directory's files or given text on the host. */
public final class CopyModule implements TaskModule {
    private static final Parameter<String> SRC =
            Parameter.text("src", "A file or directory. With a last /, only what the directory holds is copied.");
    private static final Parameter<Value> CONTENT = Parameter.any(
                    "content", "The file's text. A list or mapping is written as JSON.")
            .with(Parameter.Trait.MAY_BE_UNKNOWN);
    private static final Parameter<Boolean> REMOTE_SRC =
            Parameter.bool("remote_src", "The source is on the host.").orElse(false);

    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "copy", "Put files or text on the host.", SRC, CONTENT, REMOTE_SRC, LocalFiles.DECRYPT)
            .plus(Placement.PARAMETERS)
            .plus(FileParameters.OWNERSHIP)
            .plus(FileParameters.WRITING)
            .exactlyOneOf(SRC, CONTENT);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Placement placement = new Placement(new Draft(context.host()), arguments);
        Optional<Content> content = arguments.marked(CONTENT).map(Placement::contentOf);
        if (content.isPresent()) {
            return placement.single(new Placement.Source(content.get(), Optional.empty(), Optional.empty()));
        }
        if (arguments.get(SRC).isEmpty()) throw new HostFailure("'src' cannot be empty");
        return arguments.get(REMOTE_SRC)
                ? fromHost(FileParameters.path(arguments, SRC, context), placement)
                : fromLocal(context.source("files", arguments.get(SRC)), placement, context);
    }

    private static Step fromLocal(Path source, Placement placement, Context context) {
        if (!Files.isDirectory(source))
            return placement.single(
                    LocalFiles.source(source, LocalFiles.content(source, placement.arguments(), context)));
        tree(LocalFiles.name(source), placement).fromLocal(source, context);
        return treeResult(placement);
    }

    private static Step fromHost(HostPath path, Placement placement) {
        List<PathQuery> questions = new ArrayList<>(placement.questions(Optional.of(path.name())));
        questions.add(PathQuery.checksum(path));
        placement.draft().prefetch(questions);
        PathState source = placement.draft().observe(PathQuery.checksum(path)).followed();
        if (!source.is(Kind.DIRECTORY)) return placement.single(Placement.Source.onHost(source, path.name()));
        tree(path.name(), placement).fromHost(path);
        return treeResult(placement);
    }

    private static TreeCopy tree(String name, Placement placement) {
        String written = placement.arguments().get(SRC);
        boolean contentsOnly = written.endsWith("/") || written.endsWith("/.");
        return new TreeCopy(placement, placement.destination().resolve(contentsOnly ? "" : name));
    }

    private static Step treeResult(Placement placement) {
        return placement
                .draft()
                .finish(Result.ok()
                        .with("src", placement.arguments().get(SRC))
                        .with("dest", placement.destination() + "/"));
    }
}
