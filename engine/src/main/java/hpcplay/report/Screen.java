package hpcplay.report;

import java.io.PrintStream;
import java.util.regex.Pattern;

/** Where lines go. Control characters are spelt out, so that text from a host cannot steer the operator's terminal. */
public record Screen(PrintStream stream, boolean coloured) {
    private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f]");

    public void line(Colour colour, String text) {
        String safe = CONTROL.matcher(text)
                .replaceAll(
                        control -> "\\\\x%02x".formatted((int) control.group().charAt(0)));
        stream.println(coloured ? colour.paint(safe) : safe);
    }
}
