package hpcplay.template.eval;

import hpcplay.template.RenderOptions;
import hpcplay.template.TemplateException;
import hpcplay.template.runtime.Problem;
import hpcplay.template.syntax.Dialect;
import hpcplay.template.syntax.Program;
import hpcplay.template.syntax.SyntaxError;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import hpcplay.value.Value.Secret;
import hpcplay.value.Value.Text;
import hpcplay.value.Value.Unknown;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A template's text, where it came from, and how it is read. */
record Source(String text, Origin origin, RenderOptions options, Dialect dialect) {
    private static final String HEADER = "#jinja2:";
    private static final Pattern SETTING =
            Pattern.compile("\\G\\s*(\\w+)\\s*:\\s*(?:'([^']*)'|\"([^\"]*)\"|(\\w+))\\s*(?:,\\s*|$)");

    /** Applies and removes the {@code #jinja2:} line, if the text starts with one. */
    Source withoutHeader() {
        if (!text.startsWith(HEADER)) return this;
        int end = text.indexOf('\n');
        if (end < 0) throw new Problem("the #jinja2: header must be a line of its own");
        String header = text.substring(HEADER.length(), end);
        Map<String, Value> settings = new LinkedHashMap<>();
        int read = 0;
        for (MatchResult setting : SETTING.matcher(header).results().toList()) {
            String quoted = setting.group(2) == null ? setting.group(3) : setting.group(2);
            String value = quoted == null
                    ? setting.group(4)
                    : quoted.replace("\\r", "\r").replace("\\n", "\n");
            settings.put(setting.group(1), Value.of(value));
            read = setting.end();
        }
        if (read < header.length()) throw new Problem("the #jinja2: header must list 'name: value' pairs");
        Origin below = dialect == Dialect.FILE ? new Origin(origin.file(), 2, 1) : origin;
        return new Source(text.substring(end + 1), below, options.with(settings), dialect);
    }

    /** Whether there is nothing to render, in which case Ansible leaves even the line ends alone. */
    boolean isPlainText() {
        return options.newlineSequence().equals("\n")
                && Stream.of(HEADER, options.variableStart(), options.blockStart(), options.commentStart())
                        .noneMatch(text::contains);
    }

    Program parse() {
        try {
            return Program.of(text, options, dialect);
        } catch (SyntaxError e) {
            throw new TemplateException(originOf(e.offset()), String.valueOf(e.getMessage()), false);
        }
    }

    /** The place of a statement. YAML's folding and escapes hide where inside a value it was written. */
    Origin originOf(int offset) {
        if (dialect != Dialect.FILE) return origin;
        String before = Program.normalize(text).substring(0, offset);
        int lines = (int) before.chars().filter(character -> character == '\n').count();
        return new Origin(origin.file(), Math.max(1, origin.line()) + lines, offset - before.lastIndexOf('\n'));
    }

    /** Gives a text result back the line ends with which the source ends, which Jinja2 drops. */
    Value restoreLineEnds(Value result) {
        if (!text.endsWith("\n")) return result;
        if (result instanceof Secret secret) return new Secret(restoreLineEnds(secret.revealed()));
        if (result instanceof Text output) return Value.of(restoreLineEnds(output.value()));
        return result instanceof Unknown unknown ? new Unknown(restoreLineEnds(unknown.preview())) : result;
    }

    private String restoreLineEnds(String output) {
        return output + options.newlineSequence().repeat(Math.max(0, lineEnds(text) - lineEnds(output)));
    }

    private static int lineEnds(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == '\n') end--;
        return text.length() - end;
    }
}
