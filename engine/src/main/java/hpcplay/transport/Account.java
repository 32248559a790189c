package hpcplay.transport;

import java.util.List;
import java.util.Optional;

/** Whom a request runs as. */
public sealed interface Account {
    Account LOGIN = new Login();

    /** The account that the connection logged in to. */
    record Login() implements Account {}

    /** Another account, reached through sudo with these further flags. */
    record Sudo(String user, Optional<String> password, List<String> flags) implements Account {
        @Override
        public String toString() {
            return "sudo to " + user;
        }
    }
}
