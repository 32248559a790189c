package hpcplay.report;

import hpcplay.run.Event;
import hpcplay.run.TaskReport;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Prints a run for someone who watches it: a line for each task, with like hosts folded, and a summary. */
public final class Terminal implements Display {
    private final Page page;
    private final Page err;
    private final boolean verbose;
    private final Closing closing;
    private Optional<FoldedTask> task = Optional.empty();
    /** The hosts that have yet to report on a task that they do in step. */
    private final Set<String> awaited = new HashSet<>();

    private boolean inStep;
    private boolean started;

    public Terminal(Page page, Screen err, boolean verbose, boolean dryRun) {
        this.page = page;
        this.err = new Page(err, page.width());
        this.verbose = verbose;
        this.closing = new Closing(dryRun);
    }

    @Override
    public void accept(Event event) {
        if (!(event instanceof Event.Began || event instanceof Event.Measured)) show(event);
    }

    private synchronized void show(Event event) {
        if (event instanceof Event.PlayStarted play) {
            finishTask();
            started = true;
            page.heading(play.name());
        } else if (event instanceof Event.NoHostsMatched) {
            page.text(2, Colour.CYAN, "no hosts matched");
        } else if (event instanceof Event.TaskStarted next) {
            inStep = next.inStep();
            awaited.clear();
            awaited.addAll(next.hosts());
        } else if (event instanceof Event.TaskEnded ended) {
            add(ended.report());
        } else if (event instanceof Event.Waiting waiting) {
            if (!inStep) finishTask();
            page.text(2, Colour.PLAIN, Remarks.of(waiting));
        } else if (event instanceof Event.Notice notice) {
            page.verbatim(2, Colour.PLAIN, notice.text());
        } else if (event instanceof Event.Warning warning) {
            if (closing.warn(warning.message())) err.message(0, Colour.MAGENTA, Remarks.warning(warning.message()));
        } else if (event instanceof Event.Interrupted) {
            closing.interrupt();
            err.screen().line(Colour.MAGENTA, Remarks.INTERRUPTED);
        } else if (event instanceof Event.RunEnded ended && started) {
            finishTask();
            closing.print(page, ended.tallies());
        }
    }

    private void add(TaskReport report) {
        closing.add(report);
        if (task.filter(current -> current.takes(report.turn(), report.host())).isEmpty()) {
            finishTask();
            task = Optional.of(new FoldedTask(report.turn()));
        }
        task.orElseThrow().add(report, verbose);
        awaited.remove(report.host());
        if (inStep && awaited.isEmpty()) finishTask();
    }

    private void finishTask() {
        task.ifPresent(results -> results.print(page));
        task = Optional.empty();
    }

    @Override
    public synchronized void end(Ending ending) {
        if (!ending.advice().isEmpty()) page.heading("Next");
        int column = 4
                + ending.advice().stream()
                        .mapToInt(advice -> advice.command().length())
                        .max()
                        .orElse(0);
        for (Advice advice : ending.advice()) {
            if (column + advice.purpose().length() <= page.width()) {
                page.row(
                        2,
                        new Phrase(Colour.CYAN, advice.command()),
                        column,
                        List.of(new Phrase(Colour.PLAIN, advice.purpose())));
            } else {
                // A command is never broken, as it is there to be copied.
                page.verbatim(2, Colour.CYAN, advice.command());
                page.text(6, Colour.PLAIN, advice.purpose());
            }
        }
    }
}
