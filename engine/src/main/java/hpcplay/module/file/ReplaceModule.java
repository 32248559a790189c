package hpcplay.module.file;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.template.PythonRegex;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces every match of a pattern in a file, or in one part of it. */
public final class ReplaceModule implements TaskModule {
    private static final Parameter<String> REGEXP = Parameter.text(
                    "regexp", "What to replace; ^ and $ match at each line.")
            .required();
    private static final Parameter<String> REPLACE = Parameter.text(
                    "replace", "The replacement, in which \\1 and \\g<name> are filled in.")
            .orElse("");
    private static final Parameter<String> AFTER =
            Parameter.text("after", "Replace only after a match of this; a dot also matches a newline.");
    private static final Parameter<String> BEFORE =
            Parameter.text("before", "Replace only before a match of this; a dot also matches a newline.");
    private static final Parameter<Encoding> ENCODING = Encoding.parameter("encoding", "The file's encoding.");

    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "replace", "Replace text in a file.", EditedFile.PATH, REGEXP, REPLACE, AFTER, BEFORE, ENCODING)
            .plus(FileParameters.ATTRIBUTES)
            .plus(FileParameters.WRITING);

    private record Section(int start, int end) {}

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
        PythonRegex regex =
                FileParameters.regex(arguments, REGEXP, Pattern.MULTILINE).orElseThrow();
        EditedFile file = new EditedFile(arguments, context, arguments.get(ENCODING));
        if (file.isDirectory()) return file.notAFile();
        if (!file.exists()) return file.lacking("");
        String text = file.text();
        Result result = Result.ok().with("rc", 0);
        Section section = section(text, arguments).orElse(null);
        if (section == null) return Step.done(result.with("msg", "'after' or 'before' matches nothing in the file"));
        String old = text.substring(section.start(), section.end());
        String replaced =
                FileParameters.checked(arguments, REPLACE, () -> regex.replaceAll(old, arguments.get(REPLACE), 0));
        if (replaced.equals(old)) return file.keep(result);
        return file.write(
                text.substring(0, section.start()) + replaced + text.substring(section.end()),
                result.with("msg", regex.matcher(old).results().count() + " replacements made"),
                "backup_file");
    }

    /** It starts after the first 'after' and ends at the next 'before'; without 'after', at the last 'before'. */
    private static Optional<Section> section(String text, Arguments arguments) {
        Optional<Matcher> after = bound(text, AFTER, arguments);
        Optional<Matcher> before = bound(text, BEFORE, arguments);
        if (after.isPresent() && !after.get().find()) return Optional.empty();
        int start = after.map(Matcher::end).orElse(0);
        if (before.isEmpty()) return Optional.of(new Section(start, text.length()));
        int end = -1;
        if (before.get().find(start)) end = before.get().start();
        while (after.isEmpty()
                && end >= 0
                && end < text.length()
                && before.get().find(end + 1)) {
            end = before.get().start();
        }
        return end < 0 ? Optional.empty() : Optional.of(new Section(start, end));
    }

    private static Optional<Matcher> bound(String text, Parameter<String> parameter, Arguments arguments) {
        if (arguments.find(parameter).orElse("").isEmpty()) return Optional.empty();
        return FileParameters.regex(arguments, parameter, Pattern.DOTALL).map(regex -> regex.matcher(text));
    }
}
