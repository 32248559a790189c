package hpcplay.cli;

import hpcplay.report.Display;
import hpcplay.run.Event;
import hpcplay.source.Warnings;
import hpcplay.transport.Prompt;
import hpcplay.value.Origin;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Where one run is shown, and where its questions are asked.
 *
 * @param surroundings for the lines that the display does not print
 * @param advises whether the display ends by saying what to do next
 */
record Output(Display display, Surroundings surroundings, boolean advises) implements Prompt, Warnings {
    /** Gives the command's exit status, and ends the display however the command ends. */
    int around(Supplier<Display.Ending> command) {
        Display.Ending ending;
        try {
            ending = command.get();
        } catch (RuntimeException e) {
            Errors.tell(e, display);
            display.end(Display.Ending.of(Errors.status(e)));
            throw e;
        }
        display.end(ending);
        return ending.status();
    }

    @Override
    public void warn(Origin origin, String problem) {
        display.accept(new Event.Warning(origin + ": " + problem));
    }

    @Override
    public Optional<String> ask(String question) {
        return display.asking(() -> surroundings.ask(question));
    }

    @Override
    public Optional<String> askSecret(String question) {
        return display.asking(() -> surroundings.askSecret(question));
    }
}
