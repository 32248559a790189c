package hpcplay.module.file;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.template.PythonRegex;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where new text goes: after or before a line that matches, at the start, or else at the end. */
record Anchor(Optional<PythonRegex> regex, boolean after, boolean atStart) {
    static final Parameter<String> AFTER = Parameter.text(
            "insertafter", "Add new text after the last line that matches this, or at EOF, which is the default.");
    static final Parameter<String> BEFORE =
            Parameter.text("insertbefore", "Add new text before the last line that matches this, or at BOF.");

    static Anchor of(Arguments arguments) {
        Parameter<String> given = arguments.find(BEFORE).isPresent() ? BEFORE : AFTER;
        String written = arguments.find(given).orElse("EOF");
        boolean keyword = written.equals("BOF") || written.equals("EOF") || written.isEmpty();
        return new Anchor(
                keyword ? Optional.empty() : FileParameters.regex(arguments, given, 0),
                given.equals(AFTER),
                written.equals("BOF"));
    }

    /** The index that new text gets. */
    int place(Lines lines, boolean firstMatch) {
        return regex.flatMap(pattern -> lines.find(Lines.matching(pattern), firstMatch))
                .map(index -> after ? index + 1 : index)
                .orElse(atStart ? 0 : lines.size());
    }

    /** How many lines there are up to the first match and the place beside it. Without a match, all. */
    int reach(Lines lines) {
        return regex.flatMap(pattern -> lines.find(Lines.matching(pattern), true))
                .map(index -> Math.min(index + (after ? 2 : 1), lines.size()))
                .orElse(lines.size());
    }

    /** As {@link #place}, but a pattern that starts with {@code (?m)} is matched against the whole text. */
    int placeBlock(Lines lines) {
        String text = lines.text();
        Optional<Matcher> whole = regex.map(pattern -> pattern.matcher(text))
                .filter(matcher -> (matcher.pattern().flags() & Pattern.MULTILINE) != 0);
        if (whole.isEmpty()) return place(lines, false);
        if (!whole.get().find()) return lines.size();
        String ahead = text.substring(0, after ? whole.get().end() : whole.get().start());
        int line = (int) ahead.chars().filter(character -> character == '\n').count();
        return Math.min(after ? line + 1 : line, lines.size());
    }
}
