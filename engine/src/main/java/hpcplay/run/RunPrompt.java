package hpcplay.run;

import hpcplay.transport.Prompt;
import java.util.Optional;

/** Asks the operator during a run: no line about waiting breaks into a question, and an interruption ends it. */
record RunPrompt(Prompt terminal, Vigil vigil, Interruption interruption) implements Prompt {
    @Override
    public Optional<String> ask(String question) {
        return vigil.quietly(() -> interruption.answer(() -> terminal.ask(question)));
    }

    @Override
    public Optional<String> askSecret(String question) {
        return vigil.quietly(() -> interruption.answer(() -> terminal.askSecret(question)));
    }
}
