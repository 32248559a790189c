package hpcplay.transport;

import java.util.Optional;

/** The prompt, one question at a time. */
final class Operator implements Prompt {
    private final Prompt prompt;

    Operator(Prompt prompt) {
        this.prompt = prompt;
    }

    @Override
    public synchronized Optional<String> ask(String question) {
        return prompt.ask(question);
    }

    @Override
    public synchronized Optional<String> askSecret(String question) {
        return prompt.askSecret(question);
    }
}
