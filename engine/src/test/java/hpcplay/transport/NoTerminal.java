package hpcplay.transport;

import java.util.Optional;

/** An operator who cannot be asked. */
public final class NoTerminal implements Prompt {
    @Override
    public Optional<String> ask(String question) {
        return Optional.empty();
    }

    @Override
    public Optional<String> askSecret(String question) {
        return Optional.empty();
    }
}
