package hpcplay.playbook;

import static java.util.stream.Collectors.joining;

import hpcplay.source.InputException;
import java.util.List;

/** Every mistake that was found in one load. */
public final class InvalidPlaybook extends RuntimeException {
    private final List<InputException> mistakes;

    InvalidPlaybook(List<InputException> mistakes) {
        super(mistakes.stream().map(Throwable::getMessage).collect(joining("\n")));
        this.mistakes = mistakes;
    }

    public List<InputException> mistakes() {
        return mistakes;
    }
}
