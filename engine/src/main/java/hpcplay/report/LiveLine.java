package hpcplay.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** The terminal's last line, which is drawn again and again while other lines scroll by above it. Threads may share it. */
public final class LiveLine {
    private static final String ERASE = "\r\033[K";
    /** A line that wrapped could not be erased, and the window may have shrunk since it was measured. */
    private static final String WRAP_OFF = "\033[?7l";

    private static final String WRAP_ON = "\033[?7h";

    private final Page page;
    private String shown = "";

    public LiveLine(Page page) {
        this.page = page;
    }

    /** The same screen, whose lines now go above this one. */
    public Screen above(Screen screen) {
        PrintStream stream = new PrintStream(screen.stream(), true, UTF_8) {
            @Override
            public void println(@Nullable String line) {
                synchronized (LiveLine.this) {
                    String text = shown;
                    show("");
                    screen.stream().println(line);
                    show(text);
                }
            }
        };
        return new Screen(stream, screen.coloured());
    }

    /** The last column stays free, as some terminals wrap once it is filled. */
    int width() {
        return page.width() - 1;
    }

    /** Empty text erases the line. */
    synchronized void show(String text) {
        if (text.equals(shown)) return;
        shown = text;
        Screen screen = page.screen();
        screen.stream().print(text.isEmpty() ? ERASE : ERASE + WRAP_OFF + screen.paint(Colour.BOLD, text) + WRAP_ON);
        screen.stream().flush();
    }
}
