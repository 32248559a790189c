package hpcplay.module.api;

import java.time.Duration;
import java.util.Optional;

/** The person who runs the playbook, and the clock of their machine. None of this needs a host. */
public interface Operator {
    /** For a module that runs outside a play. */
    Operator NOBODY = new Operator() {
        @Override
        public Optional<String> ask(String question, boolean echo) {
            return Optional.empty();
        }

        @Override
        public void tell(String text) {}

        @Override
        public boolean waitFor(Duration time) {
            return false;
        }
    };

    /** Empty if there is no terminal. */
    Optional<String> ask(String question, boolean echo);

    /** Shows the text at once, while the task runs. */
    void tell(String text);

    /** Lets the time pass, or answers false in a dry run, which waits for nothing. */
    boolean waitFor(Duration time);
}
