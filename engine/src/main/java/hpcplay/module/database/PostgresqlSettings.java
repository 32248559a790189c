package hpcplay.module.database;

import hpcplay.host.Command;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Collects the statements that give a role or a database its settings, and those that take them back. */
final class PostgresqlSettings {
    private final Map<String, String> state;
    private final List<String> statements = new ArrayList<>();
    private final List<String> inverse = new ArrayList<>();
    private final List<String> phrases = new ArrayList<>();

    PostgresqlSettings(Map<String, String> found) {
        this.state = new LinkedHashMap<>(found);
    }

    static Map<String, String> named(List<String> names, List<String> values) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) settings.put(names.get(i), values.get(i));
        return settings;
    }

    /** The function makes the statement that sets a value. */
    void want(String name, Optional<String> wanted, UnaryOperator<String> statement) {
        String held = state.getOrDefault(name, "");
        wanted.filter(value -> !value.equals(held)).ifPresent(value -> {
            statements.add(statement.apply(value));
            if (state.containsKey(name)) inverse.add(0, statement.apply(held));
            phrases.add(name + (held.isEmpty() ? " " : " " + held + " -> ") + (value.isEmpty() ? "none" : value));
            state.put(name, value);
        });
    }

    Map<String, String> state() {
        return state;
    }

    List<String> statements() {
        return statements;
    }

    Command described(Command command, String subject) {
        return phrases.isEmpty() ? command : command.described(subject, String.join(", ", phrases));
    }

    /** The change of something that exists already. */
    Optional<Command> alteration(PostgresqlClient client, String subject) {
        if (statements.isEmpty()) return Optional.empty();
        return Optional.of(client.undoable(
                described(client.command(statements), subject), client.running(inverse), "restore its settings"));
    }
}
