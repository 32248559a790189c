package hpcplay.template;

import hpcplay.template.runtime.Problem;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How a Jinja2 file is read: the {@code template} module's parameters, which a {@code #jinja2:} header overrides. */
public record RenderOptions(
        boolean trimBlocks,
        boolean lstripBlocks,
        String newlineSequence,
        String variableStart,
        String variableEnd,
        String blockStart,
        String blockEnd,
        String commentStart,
        String commentEnd) {
    public static final RenderOptions DEFAULT =
            new RenderOptions(true, false, "\n", "{{", "}}", "{%", "%}", "{#", "#}");

    /** Overrides options by their Jinja2 names, such as {@code trim_blocks}. */
    public RenderOptions with(Map<String, Value> settings) {
        Map<String, Value> left = new LinkedHashMap<>(settings);
        RenderOptions options = new RenderOptions(
                flag(left, "trim_blocks", trimBlocks),
                flag(left, "lstrip_blocks", lstripBlocks),
                text(left, "newline_sequence", newlineSequence),
                text(left, "variable_start_string", variableStart),
                text(left, "variable_end_string", variableEnd),
                text(left, "block_start_string", blockStart),
                text(left, "block_end_string", blockEnd),
                text(left, "comment_start_string", commentStart),
                text(left, "comment_end_string", commentEnd));
        if (!left.isEmpty())
            throw new Problem(
                    "unknown template option '" + left.keySet().iterator().next() + "'");
        return options.checked();
    }

    RenderOptions checked() {
        if (List.of(variableStart, variableEnd, blockStart, blockEnd, commentStart, commentEnd)
                .contains("")) {
            throw new Problem("a template's delimiters must not be empty");
        }
        if (Stream.of(variableStart, blockStart, commentStart).distinct().count() < 3) {
            throw new Problem("variables, blocks and comments must start with different delimiters");
        }
        return this;
    }

    private static boolean flag(Map<String, Value> settings, String name, boolean fallback) {
        Value value = settings.remove(name);
        if (value == null) return fallback;
        return Values.asBoolean(value).orElseThrow(() -> new Problem(name + " must be True or False"));
    }

    private static String text(Map<String, Value> settings, String name, String fallback) {
        Value value = settings.remove(name);
        return value == null ? fallback : PythonText.str(value);
    }
}
