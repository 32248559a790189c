package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.TreeListing;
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
import java.util.List;
import java.util.Optional;

/** Puts a file, a directory's files or given text on the host. */
public final class CopyModule implements TaskModule {
    /** From this many files on, short cuts are worth their round trips. */
    private static final int LARGE_TREE = 50;

    private static final Parameter<String> SRC =
            Parameter.text("src", "A file or directory. With a last /, only what the directory holds is copied.");
    private static final Parameter<Value> CONTENT = Parameter.any(
                    "content", "The file's text. A list or mapping is written as JSON.")
            .with(Parameter.Trait.MAY_BE_UNKNOWN);
    private static final Parameter<Boolean> REMOTE_SRC =
            Parameter.bool("remote_src", "The source is on the host.").orElse(false);
    private static final Parameter<Boolean> LOCAL_FOLLOW = Parameter.bool(
                    "local_follow", "In a tree that is sent, copy what links point to, not the links.")
            .orElse(true);
    private static final Parameter<String> CHECKSUM =
            Parameter.text("checksum", "The SHA-1 that a single file's content must have.");

    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "copy",
                    "Put files or text on the host.",
                    SRC,
                    CONTENT,
                    REMOTE_SRC,
                    LOCAL_FOLLOW,
                    CHECKSUM,
                    LocalFiles.DECRYPT)
            .plus(Placement.PARAMETERS)
            .plus(FileParameters.OWNERSHIP)
            .plus(FileParameters.WRITING)
            .exactlyOneOf(SRC, CONTENT);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean isRehearsed() {
        return true;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Placement placement = new Placement(new Draft(context.host()), arguments);
        Optional<Content> content = arguments.marked(CONTENT).map(Placement::contentOf);
        if (content.isPresent()) {
            return placement.single(
                    new Placement.Source(verified(content.get(), arguments), Optional.empty(), Optional.empty()));
        }
        if (arguments.get(SRC).isEmpty()) throw new HostFailure("'src' cannot be empty");
        return arguments.get(REMOTE_SRC)
                ? fromHost(FileParameters.path(arguments, SRC, context), placement)
                : fromLocal(context.source("files", arguments.get(SRC)), placement, context);
    }

    private static Step fromLocal(Path source, Placement placement, Context context) {
        Arguments arguments = placement.arguments();
        if (!Files.isDirectory(source)) {
            placement.prefetch(Optional.of(LocalFiles.name(source)));
            Content content = verified(LocalFiles.content(source, arguments, context), arguments);
            return placement.single(LocalFiles.source(source, content));
        }
        boolean follow = arguments.get(LOCAL_FOLLOW);
        LocalTree tree = context.once(
                List.of(source, follow, arguments.get(LocalFiles.DECRYPT)),
                () -> LocalTree.read(source, follow, arguments, context));
        // A task with a secret must be seen to look at each file, since each will hold a secret.
        if (tree.files().size() < LARGE_TREE || context.hasSecret()) {
            tree(LocalFiles.name(source), placement).fromLocal(tree, tree.names());
            return treeResult(placement);
        }
        Placement sparing = new Placement(new Draft(new KnownAbsences(context.host())), arguments);
        TreeCopy copy = tree(LocalFiles.name(source), sparing);
        copy.fromLocal(tree, copy.unsettled(tree));
        return treeResult(sparing);
    }

    private static Step fromHost(HostPath path, Placement placement) {
        placement.draft().prefetch(List.of(placement.question(Optional.of(path.name())), PathQuery.checksum(path)));
        PathState source = placement.draft().observe(PathQuery.checksum(path)).followed();
        if (!source.is(Kind.DIRECTORY)) {
            verified(source.readable(), placement.arguments());
            return placement.single(
                    Placement.Source.onHost(source, path.name()), result -> result.with("src", path.toString()));
        }
        boolean askedToFollow = placement.arguments().marked(LOCAL_FOLLOW).isPresent()
                && placement.arguments().get(LOCAL_FOLLOW);
        if (askedToFollow && holdsLinks(path, placement.draft()))
            throw new HostFailure("the links in a tree on the host are copied as links; leave out 'local_follow'");
        tree(path.name(), placement).fromHost(path);
        return treeResult(placement);
    }

    private static boolean holdsLinks(HostPath directory, Draft draft) {
        return draft.observe(TreeListing.whole(directory)).values().stream()
                .anyMatch(status -> status.kind() == Kind.LINK);
    }

    private static Content verified(Content content, Arguments arguments) {
        Optional<String> expected = arguments.find(CHECKSUM).filter(sum -> !sum.isEmpty());
        if (expected.isEmpty() || !content.known() || expected.equals(content.checksum())) return content;
        throw new HostFailure("the source does not match the expected checksum; 'checksum' must be its SHA-1");
    }

    private static TreeCopy tree(String name, Placement placement) {
        if (!placement.arguments().find(CHECKSUM).orElse("").isEmpty())
            throw new HostFailure("'checksum' is for a single file, but 'src' is a directory");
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
