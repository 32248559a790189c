package hpcplay.transport;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** POSIX shell text. All of it is built here, so that data is always quoted. */
public final class Shell {
    private static final String PLAIN_MARKS = "_@%+=:,./-";
    private static final String PLACEHOLDER = "{}";

    private final String text;
    private final List<String> routines;

    private Shell(String text, List<String> routines) {
        this.text = text;
        this.routines = routines;
    }

    /** Shell text that this class once built, read back from a record. */
    public static Shell stored(String body, List<String> routines) {
        return new Shell(body, routines);
    }

    /** A simple command. Every word is data. */
    public static Shell of(String program, String... arguments) {
        // Unquoted, a first word with '=' would be an assignment.
        return new Shell(program.contains("=") ? singleQuote(program) : quote(program), List.of())
                .args(List.of(arguments));
    }

    /**
     * Shell code of our own, in which each {@code {}} is replaced by the next part: a {@code Shell} as code, a
     * collection as one word per element, anything else as one quoted word. The template must be a literal, and no
     * placeholder may stand inside quotes.
     */
    public static Shell script(String template, Object... parts) {
        StringBuilder text = new StringBuilder();
        int done = 0;
        for (Object part : parts) {
            int next = template.indexOf(PLACEHOLDER, done);
            if (next < 0) throw new IllegalArgumentException("too many parts for: " + template);
            text.append(template, done, next).append(render(part));
            done = next + PLACEHOLDER.length();
        }
        if (template.indexOf(PLACEHOLDER, done) >= 0) {
            throw new IllegalArgumentException("too few parts for: " + template);
        }
        return new Shell(text.append(template, done, template.length()).toString(), routinesOf(List.of(parts)));
    }

    /** A command that prints these bytes. It is built into the shell, so they are in no process list, and it is ASCII. */
    public static Shell printing(byte[] bytes) {
        StringBuilder text = new StringBuilder(bytes.length + bytes.length / 8 + 16).append("printf '");
        for (int i = 0; i < bytes.length; i++) {
            byte value = bytes[i];
            boolean special =
                    value == '%' || value == '\\' || value == '\'' || value == 0x7F || (value == '-' && i == 0);
            if ((value >= ' ' || value == '\n') && !special) {
                text.append((char) value);
            } else {
                text.append('\\')
                        .append((value >> 6) & 3)
                        .append((value >> 3) & 7)
                        .append(value & 7);
            }
        }
        return new Shell(text.append('\'').toString(), List.of());
    }

    /** The scripts, one to a line. */
    public static Shell lines(List<Shell> scripts) {
        return new Shell(scripts.stream().map(Shell::body).collect(joining("\n")), routinesOf(scripts));
    }

    /** Simple commands joined by {@code &&}. */
    public static Shell all(List<Shell> commands) {
        return new Shell(commands.stream().map(Shell::body).collect(joining(" &&\n")), routinesOf(commands));
    }

    public Shell arg(Object word) {
        return new Shell(text + " " + render(word), routinesOf(List.of(this, word)));
    }

    public Shell args(Collection<?> words) {
        return words.isEmpty() ? this : arg(words);
    }

    public Shell flag(String flag, boolean wanted) {
        return wanted ? arg(flag) : this;
    }

    /** Adds the flag and its value, if there is a value. */
    public Shell option(String flag, Optional<?> value) {
        return value.map(present -> arg(flag).arg(present)).orElse(this);
    }

    /** Adds {@code --} and the operands, so that a leading dash stays data. */
    public Shell operands(Object... operands) {
        return arg("--").args(List.of(operands));
    }

    /** Adds functions of our own that this text calls. A stored script defines each once, which keeps its steps short. */
    public Shell using(String... definitions) {
        return new Shell(
                text,
                Stream.concat(routines.stream(), Stream.of(definitions))
                        .distinct()
                        .toList());
    }

    /** All that the shell must read: the functions, then the body. */
    public String text() {
        return routines.isEmpty() ? text : String.join("\n", routines) + "\n" + text;
    }

    public String body() {
        return text;
    }

    public List<String> routines() {
        return routines;
    }

    private static List<String> routinesOf(Collection<?> parts) {
        Set<String> found = new LinkedHashSet<>();
        for (Object part : parts) {
            if (part instanceof Shell shell) found.addAll(shell.routines);
            if (part instanceof Collection<?> words) found.addAll(routinesOf(words));
        }
        return List.copyOf(found);
    }

    private static String render(Object part) {
        if (part instanceof Shell shell) return shell.text;
        if (part instanceof Collection<?> words) {
            return words.stream().map(Shell::render).collect(joining(" "));
        }
        return quote(part.toString());
    }

    private static String quote(String word) {
        for (int i = 0; i < word.length(); i++) {
            char next = word.charAt(i);
            boolean plain = next < 128 && (Character.isLetterOrDigit(next) || PLAIN_MARKS.indexOf(next) >= 0);
            if (!plain) return singleQuote(word);
        }
        return word.isEmpty() ? "''" : word;
    }

    private static String singleQuote(String word) {
        if (word.indexOf('\0') >= 0) throw new IllegalArgumentException("a command or path cannot hold a NUL byte");
        return "'" + word.replace("'", "'\\''") + "'";
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Shell shell && text.equals(shell.text) && routines.equals(shell.routines);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text();
    }
}
