package hpcplay.transport;

import java.util.Optional;

/** Asks the operator. Each answer is empty when there is no terminal to ask on. */
public interface Prompt {
    Optional<String> ask(String question);

    Optional<String> askSecret(String question);
}
