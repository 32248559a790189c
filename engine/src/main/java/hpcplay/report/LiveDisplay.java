package hpcplay.report;

import hpcplay.run.Event;
import java.time.Instant;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;

/** Adds a live line to a display whose screens print {@link LiveLine#above above} it. */
public final class LiveDisplay implements Display {
    private static final long REFRESH_MILLIS = 100;

    private final Display display;
    private final LiveLine line;
    private final Progress progress = new Progress(Instant.now());
    private final Timer clock = new Timer("live line", true);
    /** How many reasons there are to show no line: open questions, and the end of the run. */
    private int silences;

    public LiveDisplay(Display display, LiveLine line) {
        this.display = display;
        this.line = line;
        TimerTask refresh = new TimerTask() {
            @Override
            public void run() {
                refresh();
            }
        };
        clock.schedule(refresh, REFRESH_MILLIS, REFRESH_MILLIS);
    }

    @Override
    public void accept(Event event) {
        follow(event);
        // The line names the hosts that are waited for.
        if (!(event instanceof Event.Waiting)) display.accept(event);
    }

    private synchronized void follow(Event event) {
        progress.add(event, Instant.now());
        if (event instanceof Event.RunEnded) silence(1);
    }

    private synchronized void refresh() {
        if (silences == 0) line.show(progress.line(Instant.now(), line.width()));
    }

    private synchronized void silence(int change) {
        silences += change;
        line.show("");
    }

    @Override
    public <T> T asking(Supplier<T> question) {
        silence(1);
        try {
            return display.asking(question);
        } finally {
            silence(-1);
        }
    }

    @Override
    public void end(Ending ending) {
        clock.cancel();
        silence(1);
        display.end(ending);
    }
}
