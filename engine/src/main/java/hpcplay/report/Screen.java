package hpcplay.report;

import java.io.PrintStream;
import java.util.regex.Pattern;

/** Where lines go. Control characters are spelt out, so that text from a host cannot steer the operator's terminal. */
public record Screen(PrintStream stream, boolean coloured) {
    private static final int WIDTH = 80;
    private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f]");

    public static String printable(String text) {
        return CONTROL.matcher(text)
                .replaceAll(
                        control -> "\\\\x%02x".formatted((int) control.group().charAt(0)));
    }

    public void line(Colour colour, String text) {
        stream.println(coloured ? colour.paint(printable(text)) : printable(text));
    }

    public void banner(String title) {
        line(Colour.PLAIN, "\n" + title + " " + "*".repeat(Math.max(3, WIDTH - 1 - title.length())));
    }
}
