package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Mode;
import hpcplay.host.file.ModeRule;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.WantedAttributes;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.source.Json;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Puts files at a task's {@code dest}, for {@code copy} and {@code template}. */
record Placement(Draft draft, Arguments arguments) {
    /** A file to put in place. Content that the task itself gives has no name and no mode. */
    record Source(Content content, Optional<String> name, Optional<Mode> mode) {
        static Source onHost(PathState file, String name) {
            return new Source(file.readable(), Optional.of(name), file.status().map(FileStatus::mode));
        }
    }

    static final Parameter<String> DEST = Parameter.text(
                    "dest", "The file, or the directory to put it in. One that ends in / is made if it is missing.")
            .required();
    static final Parameter<Boolean> FORCE = Parameter.bool("force", "Replace a file that differs; false only creates.")
            .orElse(true);
    private static final Parameter<Boolean> FOLLOW = Parameter.bool(
                    "follow", "Write to what a link at the destination points to, instead of replacing the link.")
            .orElse(false);
    private static final Parameter<ModeRule> DIRECTORY_MODE = FileParameters.mode(
            "directory_mode", "The permissions of the directories that are made, and of those in a tree that is sent.");

    /** Without a rule, it is "preserve". */
    private record ModeChoice(Optional<ModeRule> rule) {}

    private static final Parameter<ModeChoice> MODE = Parameter.of(
            "mode",
            "Its permissions: octal, symbolic, or preserve for those of the source.",
            "preserve, or " + FileParameters.MODE_EXPECTED,
            value -> value.equals(Value.of("preserve"))
                    ? Optional.of(new ModeChoice(Optional.empty()))
                    : ModeRule.of(value).map(rule -> new ModeChoice(Optional.of(rule))));

    static final List<Parameter<?>> PARAMETERS = List.of(DEST, FORCE, FOLLOW, MODE, DIRECTORY_MODE);

    /** A value's text as content, with its marks. A list or mapping is written as JSON. */
    static Content contentOf(Value marked) {
        return contentOf(marked, Encoding.USUAL);
    }

    static Content contentOf(Value marked, Encoding encoding) {
        Value value = Values.reveal(marked);
        Content content;
        if (Values.containsUnknown(value)) {
            content = Content.unknown(PythonText.str(value));
        } else {
            boolean structured = value instanceof Value.Dict || value instanceof Value.Seq;
            content = Content.of(encoding.encode(structured ? Json.write(value) : PythonText.str(value)));
        }
        return content.secretIf(Values.containsSecret(marked));
    }

    HostPath destination() {
        return HostPath.written(arguments.get(DEST), draft);
    }

    /** What {@link #single} will ask first, for a source of this name. */
    PathQuery question(Optional<String> name) {
        boolean inside = name.isPresent() && arguments.get(DEST).endsWith("/");
        return PathQuery.checksum(inside ? destination().resolve(name.get()) : destination());
    }

    void prefetch(Optional<String> name) {
        draft.prefetch(List.of(question(name)));
    }

    Step single(Source source) {
        return single(source, UnaryOperator.identity());
    }

    /** The function adds the caller's own fields to the result. */
    Step single(Source source, UnaryOperator<Result> completion) {
        HostPath path = destination();
        if (arguments.get(DEST).endsWith("/")
                || draft.observe(PathQuery.checksum(path)).followed().is(Kind.DIRECTORY)) {
            path = path.resolve(source.name()
                    .orElseThrow(() -> new HostFailure("with 'content', 'dest' must name a file, not a directory")));
            draft.makeParents(draft.observe(PathQuery.checksum(path)), directoryAttributes());
        }
        Optional<HostPath> backup = put(path, source, false);
        Content content = source.content();
        PathState placed = look(path);
        Result result = FileFields.summary(placed)
                .with("dest", placed.path().toString())
                .with("path", placed.path().toString())
                .with("checksum", content.derived(content.checksum()));
        return draft.finish(completion.apply(
                backup.map(file -> result.with("backup_file", file.toString())).orElse(result)));
    }

    /** Returns the backup's path, if one is made. */
    Optional<HostPath> put(HostPath path, Source source, boolean preserveByDefault) {
        PathState state = look(path);
        if (state.exists() && !arguments.get(FORCE)) return Optional.empty();
        Optional<ModeChoice> choice = arguments.find(MODE);
        boolean preserve = choice.map(given -> given.rule().isEmpty()).orElse(preserveByDefault);
        Optional<ModeRule> mode = preserve ? source.mode().map(ModeRule::exactly) : choice.flatMap(ModeChoice::rule);
        WantedAttributes wanted = FileParameters.ownership(arguments).withMode(mode);
        return new FileWriter(draft, arguments).converge(state, source.content(), wanted);
    }

    WantedAttributes directoryAttributes() {
        return FileParameters.ownership(arguments).withMode(arguments.find(DIRECTORY_MODE));
    }

    private PathState look(HostPath path) {
        PathState state = draft.observe(PathQuery.checksum(path));
        return arguments.get(FOLLOW) ? state.followed() : state;
    }
}
