package hpcplay.report;

import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.util.List;
import java.util.regex.Pattern;

/** Where lines go. Control characters are spelt out, so that text from a host cannot steer the operator's terminal. */
public record Screen(PrintStream stream, boolean coloured) {
    private static final int WIDTH = 80;
    /** All but tab and line feed, and those that turn the direction of writing. */
    private static final Pattern CONTROL =
            Pattern.compile("[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\\u202a-\\u202e\\u2066-\\u2069]");

    public static String printable(String text) {
        return CONTROL.matcher(text).replaceAll(control -> {
            int code = control.group().charAt(0);
            return (code > 0xff ? "\\\\u%04x" : "\\\\x%02x").formatted(code);
        });
    }

    public void line(Colour colour, String text) {
        stream.println(paint(colour, text));
    }

    /** One line of several colours. */
    void line(List<Phrase> phrases) {
        stream.println(phrases.stream()
                .map(phrase -> paint(phrase.colour(), phrase.text()))
                .collect(joining()));
    }

    String paint(Colour colour, String text) {
        return coloured ? colour.paint(printable(text)) : printable(text);
    }

    public void banner(String title) {
        line(Colour.PLAIN, "\n" + title + " " + "*".repeat(Math.max(3, WIDTH - 1 - title.length())));
    }
}
