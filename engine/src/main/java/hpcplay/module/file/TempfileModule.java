package hpcplay.module.file;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Host;
import hpcplay.host.MakeDirectory;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Attributes;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Mode;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.PythonText;
import hpcplay.value.Values;
import java.security.SecureRandom;
import java.util.Map;
import java.util.Optional;

/** Makes a private file or directory. Its name is drawn here, so that a dry run and a stored script know it. */
public final class TempfileModule implements TaskModule {
    private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789_";
    private static final int DRAWN = 8;

    private static final Parameter<Kind> STATE = Parameter.choice(
                    "state", Map.of("file", Kind.FILE, "directory", Kind.DIRECTORY), "What to make.")
            .orElse(Kind.FILE);
    private static final Parameter<String> PATH =
            Parameter.text("path", "The directory to make it in. Without it: $TMPDIR, or else /tmp.");
    private static final Parameter<String> PREFIX =
            namePart("prefix", "How its name starts.").orElse("ansible.");
    private static final Parameter<String> SUFFIX =
            namePart("suffix", "How its name ends.").orElse("");
    private static final ModuleSpec SPEC =
            ModuleSpec.of("tempfile", "Make a temporary file or directory.", STATE, PATH, PREFIX, SUFFIX);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Draft draft = new Draft(context.host());
        HostPath folder =
                arguments.find(PATH).map(path -> HostPath.written(path, draft)).orElseGet(() -> usualFolder(context));
        PathState state;
        do {
            String name = arguments.get(PREFIX) + drawn() + arguments.get(SUFFIX);
            state = draft.observe(PathQuery.status(folder.resolve(name)));
        } while (state.exists());
        Draft.requireParent(state);
        Kind kind = arguments.get(STATE);
        Attributes attributes = state.attributesAs(kind).with(new Mode(kind == Kind.FILE ? 0600 : 0700));
        draft.add(
                kind == Kind.FILE
                        ? new WriteFile(state, Content.of(""), attributes, Optional.empty())
                        : new MakeDirectory(state, attributes));
        return draft.finish(FileFields.summary(draft.observe(PathQuery.status(state.path())))
                .with("path", state.path().toString()));
    }

    private static HostPath usualFolder(Context context) {
        Host host = context.host();
        String named = Optional.ofNullable(context.environment().get("TMPDIR"))
                .map(value -> PythonText.str(Values.reveal(value)))
                .orElseGet(() -> HostPath.expand("$TMPDIR", host));
        return Optional.of(named)
                .filter(path -> path.startsWith("/"))
                .map(path -> HostPath.written(path, host))
                .filter(path -> {
                    PathState found = host.observe(PathQuery.status(path)).followed();
                    return found.is(Kind.DIRECTORY) && found.access().write();
                })
                .orElse(HostPath.of("/tmp"));
    }

    private static String drawn() {
        return new SecureRandom()
                .ints(DRAWN, 0, LETTERS.length())
                .mapToObj(index -> LETTERS.substring(index, index + 1))
                .collect(joining());
    }

    private static Parameter<String> namePart(String name, String help) {
        return Parameter.of(
                name, help, "text", value -> Optional.of(PythonText.str(value)).filter(text -> text.indexOf('\0') < 0));
    }
}
