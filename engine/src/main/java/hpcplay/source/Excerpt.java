package hpcplay.source;

import hpcplay.value.Origin;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Shows the line that a message is about. A file with a mistake may not parse, so whether the line holds a secret is
 * judged by the text around it, and in doubt it is not shown.
 */
public final class Excerpt {
    /** Each excerpt reads its file again, so a long list of mistakes has them only at its start. */
    public static final int MOST_AT_ONCE = 20;

    private static final int WIDTH = 120;
    private static final int NEIGHBOURS = 3;
    private static final Pattern TELLING = Pattern.compile(
            "(?i)pass|pwd|secret|token|key|credential|vault|private|auth|://[^/\\s]{0,200}@|mode\\W{1,4}0?[4-7]00");

    private Excerpt() {}

    /** Lines to end a message with, or nothing. */
    public static String below(Origin origin) {
        return of(origin).map(lines -> "\n" + lines).orElse("");
    }

    /** The numbered line, and a mark under the column. */
    public static Optional<String> of(Origin origin) {
        if (origin.line() == 0) return Optional.empty();
        List<String> lines = openLines(origin.file());
        int index = origin.line() - 1;
        if (index >= lines.size() || lines.get(index).isBlank() || mayHoldSecret(lines, index)) return Optional.empty();
        String line = lines.get(index).replace('\t', '→').stripTrailing();
        int column = Math.min(Math.max(0, origin.column() - 1), line.length());
        int start = column < WIDTH ? 0 : column - WIDTH / 2;
        int end = Math.min(line.length(), start + WIDTH);
        String shown = (start > 0 ? "…" : "") + line.substring(start, end) + (end < line.length() ? "…" : "");
        String margin = "%5d | ".formatted(origin.line());
        int mark = margin.length() + column - start + (start > 0 ? 1 : 0);
        return Optional.of(margin + shown + "\n" + " ".repeat(mark) + "^");
    }

    /** None if the whole file is private. */
    private static List<String> openLines(String name) {
        try {
            Path file = Path.of(name);
            if (!Files.isRegularFile(file) || Vault.isEncrypted(file) || Inputs.isOwnerOnly(file)) return List.of();
            String text = SourceFiles.read(file);
            boolean telling = isTelling(String.valueOf(file.getFileName())) || text.contains("no_log");
            return telling ? List.of() : text.lines().toList();
        } catch (InputException | InvalidPathException unreadable) {
            return List.of();
        }
    }

    private static boolean mayHoldSecret(List<String> lines, int index) {
        int first = Math.max(0, index - NEIGHBOURS);
        if (lines.subList(first, Math.min(lines.size(), index + NEIGHBOURS + 1)).stream()
                .anyMatch(Excerpt::isTelling)) return true;
        // The line's own indentation may be the mistake, so what holds the line above counts too.
        int above = index - 1;
        while (above >= 0 && isEmpty(lines.get(above))) above--;
        return liesUnderTellingLine(lines, index) || (above >= 0 && liesUnderTellingLine(lines, above));
    }

    private static boolean liesUnderTellingLine(List<String> lines, int index) {
        int depth = Integer.MAX_VALUE;
        for (int i = index; i >= 0 && depth > 0; i--) {
            String line = lines.get(i);
            if (isEmpty(line) || depth(line) >= depth) continue;
            if (isTelling(line)) return true;
            depth = depth(line);
        }
        return false;
    }

    /** A list's items may start in the column of their key, and still lie under it. */
    private static int depth(String line) {
        String content = line.stripLeading();
        return 2 * (line.length() - content.length()) + (content.startsWith("-") ? 1 : 0);
    }

    private static boolean isEmpty(String line) {
        return line.isBlank() || line.stripLeading().startsWith("#");
    }

    private static boolean isTelling(String text) {
        return TELLING.matcher(text).find();
    }
}
