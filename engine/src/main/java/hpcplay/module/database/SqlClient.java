package hpcplay.module.database;

import hpcplay.host.Command;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;

/** A program on the host that runs SQL with a task's login. */
sealed interface SqlClient permits MysqlClient, PostgresqlClient {
    Optional<Value> loginPassword();

    /** Runs the statements on its standard input, and prints bare rows. */
    Shell session();

    static Shell printing(List<String> statements) {
        return Shell.script("printf '%s;\\n' {}", statements);
    }

    default Shell running(List<String> statements) {
        return Shell.script("{} | {}", printing(statements), session());
    }

    /** A change by a script that calls this client, and that reads these further lines from standard input. */
    default Command command(Command.Kind kind, Shell script, List<String> secrets) {
        Command command = Command.of(kind, Passwords.readingLogin(loginPassword(), script));
        return Passwords.input(loginPassword(), secrets).map(command::fed).orElse(command);
    }

    default Command command(List<String> statements) {
        return command(Command.Kind.BOUNDED, running(statements), List.of());
    }

    /** A rollback has no passwords, so it can run the inverse only if the login needs none. */
    default Command undoable(Command command, Shell inverse, String phrase) {
        return loginPassword().isPresent() ? command : command.undoneBy(inverse, phrase);
    }
}
