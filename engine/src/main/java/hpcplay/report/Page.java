package hpcplay.report;

import hpcplay.value.NodeSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A screen of known width, on which our own sentences are wrapped. What a host has said is not, so it can be copied. */
public record Page(Screen screen, int width) {
    private static final int NAMES = 28;
    private static final int HANGING = 2;
    /** After a space, or after a comma in a set of hosts. */
    private static final Pattern BREAK = Pattern.compile("(?<= )(?! )|(?<=,)(?=\\w)");

    public void heading(String text) {
        blankLine();
        text(0, Colour.BOLD, text);
    }

    public void blankLine() {
        screen.line(Colour.PLAIN, "");
    }

    /** The lines after the first are indented a little further. */
    public void text(int indent, Colour colour, String text) {
        wrap(colour, " ".repeat(indent), indent + HANGING, text);
    }

    public void paragraph(int indent, String text) {
        wrap(Colour.PLAIN, " ".repeat(indent), indent, text);
    }

    /** A name in a list, and what it means. */
    public void entry(String name, String meaning) {
        int column = Math.min(NAMES, width / 3);
        String lead = "  " + name + "  ";
        wrap(Colour.PLAIN, lead + " ".repeat(Math.max(0, column - lead.length())), column, meaning);
    }

    private void wrap(Colour colour, String lead, int indent, String text) {
        StringBuilder line = new StringBuilder(lead);
        for (String word : BREAK.split(text, -1)) {
            if (!line.toString().isBlank()
                    && line.length() + word.stripTrailing().length() > width) {
                screen.line(colour, line.toString().stripTrailing());
                line = new StringBuilder(" ".repeat(indent));
            }
            line.append(word);
        }
        screen.line(colour, line.toString());
    }

    /** The lines after the first quote a file, and keep their shape. */
    void message(int indent, Colour colour, String text) {
        String[] parts = text.split("\n", 2);
        text(indent, colour, parts[0]);
        if (parts.length > 1) verbatim(indent, colour, parts[1]);
    }

    /** Text from these hosts: beside their names if it is one line, and else below them. */
    void saidBy(int indent, Colour colour, Set<String> hosts, String text) {
        boolean below = text.contains("\n");
        text(indent, colour, NodeSet.fold(hosts) + ":" + (below ? "" : " " + text));
        if (below) verbatim(indent + HANGING, colour, text);
    }

    public void verbatim(int indent, Colour colour, String text) {
        text.lines().forEach(line -> screen.line(colour, line.isEmpty() ? "" : " ".repeat(indent) + line));
    }

    /** A label, with the phrases from this column on if they fit on its line, and else each on a line below. */
    void row(int indent, Phrase label, int column, List<Phrase> phrases) {
        int labelEnd = indent + label.text().length();
        int length =
                phrases.stream().mapToInt(phrase -> phrase.text().length() + 2).sum() - 2;
        int start = Math.max(labelEnd + 2, Math.min(column, width - length));
        if (start + length > width) {
            text(indent, label.colour(), label.text());
            phrases.forEach(phrase -> text(indent + 2 * HANGING, phrase.colour(), phrase.text()));
            return;
        }
        List<Phrase> line = new ArrayList<>(List.of(new Phrase(label.colour(), " ".repeat(indent) + label.text())));
        int gap = start - labelEnd;
        for (Phrase phrase : phrases) {
            line.addAll(List.of(new Phrase(Colour.PLAIN, " ".repeat(gap)), phrase));
            gap = 2;
        }
        screen.line(line);
    }
}
