package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.template.PythonRegex;
import java.util.Optional;
import java.util.function.Predicate;

/** Keeps one line in a file, or keeps matching lines out of it. */
public final class LineInFileModule implements TaskModule {
    private static final Parameter<String> LINE =
            Parameter.text("line", "The line, without its ending.").aliases("value");
    private static final Parameter<String> REGEXP = Parameter.text(
                    "regexp", "The last line that matches is replaced; with 'state: absent', all are removed.")
            .aliases("regex");
    private static final Parameter<String> SEARCH_STRING =
            Parameter.text("search_string", "As 'regexp', but plain text.");
    private static final Parameter<Boolean> BACKREFS = Parameter.bool(
                    "backrefs", "Fill in \\1 and \\g<name> in the line. Without a match, nothing is added.")
            .orElse(false);
    private static final Parameter<Boolean> FIRSTMATCH = Parameter.bool(
                    "firstmatch", "Take the first line that matches, not the last.")
            .orElse(false);
    private static final Parameter<String> OTHERS = Parameter.of(
            "others",
            "Only as omit, which is how some roles pass it. Ansible too refuses any value.",
            "omit or left out, because it means nothing",
            value -> Optional.empty());

    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "lineinfile",
                    "Keep a line in a file, or out of it.",
                    EditedFile.PATH,
                    EditedFile.PRESENT,
                    EditedFile.CREATE,
                    LINE,
                    REGEXP,
                    SEARCH_STRING,
                    BACKREFS,
                    FIRSTMATCH,
                    OTHERS,
                    Anchor.AFTER,
                    Anchor.BEFORE)
            .plus(FileParameters.ATTRIBUTES)
            .plus(FileParameters.WRITING)
            .atMostOneOf(Anchor.AFTER, Anchor.BEFORE)
            .atMostOneOf(REGEXP, SEARCH_STRING);

    private static final String BACKUP_FIELD = "backup";
    private static final Result NO_BACKUP = Result.ok().with(BACKUP_FIELD, "");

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
        Optional<Predicate<String>> search = FileParameters.regex(arguments, REGEXP, 0)
                .map(Lines::matching)
                .or(() -> arguments.find(SEARCH_STRING).map(text -> line -> line.contains(text)));
        EditedFile file = new EditedFile(arguments, context);
        if (file.isDirectory()) return file.notAFile();
        return arguments.get(EditedFile.PRESENT) ? ensure(file, search, arguments) : remove(file, search, arguments);
    }

    private static Step ensure(EditedFile file, Optional<Predicate<String>> search, Arguments arguments) {
        String line = arguments.get(LINE);
        boolean backrefs = arguments.get(BACKREFS);
        if (backrefs && arguments.find(REGEXP).isEmpty()) throw new HostFailure("'backrefs' needs 'regexp'");
        boolean first = arguments.get(FIRSTMATCH);
        if (file.isLacking()) return file.lacking(EditedFile.CREATE_ADVICE);
        Lines lines = new Lines(file.textOrNew());
        Optional<Integer> matched = search.flatMap(wanted -> lines.find(wanted, first));
        Optional<Integer> found = matched.or(() -> findLine(lines, line, arguments));
        if (found.isEmpty()) {
            if (backrefs) return file.keep(NO_BACKUP);
            lines.insert(Anchor.of(arguments).place(lines, first), line + "\n");
            return file.write(lines.text(), NO_BACKUP.with("msg", "line added"), BACKUP_FIELD);
        }
        String old = lines.get(found.get());
        String replacement = backrefs && matched.isPresent() ? expand(old, arguments) : line;
        if (Lines.ended(replacement).equals(old)) return file.keep(NO_BACKUP);
        lines.set(found.get(), replacement);
        return file.write(lines.text(), NO_BACKUP.with("msg", "line replaced"), BACKUP_FIELD);
    }

    /** With 'firstmatch', a line that lies beyond the place where it would be added does not count. */
    private static Optional<Integer> findLine(Lines lines, String line, Arguments arguments) {
        int reach = arguments.get(FIRSTMATCH) ? Anchor.of(arguments).reach(lines) : lines.size();
        return lines.first(reach).find(isLine(line), false);
    }

    private static Step remove(EditedFile file, Optional<Predicate<String>> search, Arguments arguments) {
        Predicate<String> unwanted = search.or(() -> arguments.find(LINE).map(LineInFileModule::isLine))
                .orElseThrow(() -> new HostFailure("'state: absent' needs 'line', 'regexp' or 'search_string'"));
        if (!file.exists()) return Step.done(Result.ok().with("msg", "file not present"));
        Lines lines = new Lines(file.text());
        int count = lines.removeAll(unwanted);
        Result result = NO_BACKUP.with("found", count);
        return count == 0
                ? file.keep(result)
                : file.write(lines.text(), result.with("msg", count + " line(s) removed"), BACKUP_FIELD);
    }

    private static Predicate<String> isLine(String line) {
        String wanted = Lines.bare(line);
        return candidate -> Lines.bare(candidate).equals(wanted);
    }

    private static String expand(String matchedLine, Arguments arguments) {
        PythonRegex regex = FileParameters.regex(arguments, REGEXP, 0).orElseThrow();
        return FileParameters.checked(
                arguments,
                LINE,
                () -> regex.expand(
                        regex.matcher(matchedLine).results().findFirst().orElseThrow(), arguments.get(LINE)));
    }
}
