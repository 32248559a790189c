package hpcplay.module.file;

import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.WantedAttributes;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import java.util.Map;
import java.util.Optional;

/** A text file that a task edits. A link is followed, and bytes that are not UTF-8 pass through unharmed. */
final class EditedFile {
    static final Parameter<String> PATH = Parameter.text("path", "The file to edit.")
            .aliases("dest", "destfile", "name")
            .required();
    static final Parameter<Boolean> CREATE = Parameter.bool("create", "Make the file and its directories if missing.")
            .orElse(false);
    static final Parameter<Boolean> PRESENT = Parameter.choice(
                    "state", Map.of("present", true, "absent", false), "Whether the text is to be in the file.")
            .orElse(true);

    static final String CREATE_ADVICE = "; 'create: true' makes it";
    private static final int DIRECTORY_CODE = 256;
    private static final int MISSING_FILE_CODE = 257;

    private final Arguments arguments;
    private final Encoding encoding;
    private final Draft draft;
    private final PathQuery query;
    private final PathState state;

    EditedFile(Arguments arguments, Context context) {
        this(arguments, context, Encoding.USUAL);
    }

    EditedFile(Arguments arguments, Context context, Encoding encoding) {
        this.arguments = arguments;
        this.encoding = encoding;
        draft = new Draft(context.host());
        query = PathQuery.content(FileParameters.path(arguments, PATH, context));
        state = draft.observe(query).followed();
    }

    boolean exists() {
        return state.exists();
    }

    String text() {
        return encoding.decode(state.readable(), state.path());
    }

    boolean isDirectory() {
        return state.is(Kind.DIRECTORY);
    }

    /** The failure for a directory, with the {@code rc} by which playbooks tell it from others. */
    Step notAFile() {
        return Step.done(
                Result.failure(state.path() + " is a directory, not a file").with("rc", DIRECTORY_CODE));
    }

    /** A missing file is empty. */
    String textOrNew() {
        return exists() ? text() : "";
    }

    /** Whether it is not there, and the task may not create it. */
    boolean isLacking() {
        return !exists() && !arguments.get(CREATE);
    }

    /** The failure for a file that is not there, with the {@code rc} by which playbooks tell it from others. */
    Step lacking(String advice) {
        String problem = state.path() + " does not exist" + advice;
        return Step.done(
                Result.failure(problem).with("rc", MISSING_FILE_CODE).directing(new Directive.Missing(problem)));
    }

    /** Leaves the content as it is, and sets only the attributes. */
    Step keep(Result result) {
        if (exists()) draft.adjust(state, FileParameters.attributes(arguments));
        return draft.finish(result.with("msg", draft.isEmpty() ? "" : "attributes changed"));
    }

    /** The result gets the backup's path, if one is made, in the named field. */
    Step write(String text, Result result, String backupField) {
        boolean secret = !arguments.secrets().isEmpty()
                || state.content().filter(Content::secret).isPresent();
        draft.makeParents(state, WantedAttributes.NONE);
        Optional<HostPath> backup = new FileWriter(draft, arguments)
                .converge(
                        draft.observe(query).followed(),
                        Content.of(encoding.encode(text)).secretIf(secret),
                        FileParameters.attributes(arguments));
        return draft.finish(
                backup.map(file -> result.with(backupField, file.toString())).orElse(result));
    }
}
