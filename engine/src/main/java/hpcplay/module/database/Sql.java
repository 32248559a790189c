package hpcplay.module.database;

import hpcplay.host.HostFailure;
import hpcplay.value.PythonText;
import hpcplay.value.Value;

/** Quotes data for statements that {@link MysqlClient} runs. It fixes the {@code sql_mode} that this relies on. */
final class Sql {
    private Sql() {}

    static String text(String data) {
        return "'" + checked(data).replace("\\", "\\\\").replace("'", "''") + "'";
    }

    static String identifier(String name) {
        return "`" + checked(name).replace("`", "``") + "`";
    }

    /** Reads a name that may be in backticks. */
    static String unquoted(String name) {
        return name.matches("`.*`") ? name.substring(1, name.length() - 1).replace("``", "`") : name;
    }

    /** The server's answers are read by the line, so such a name could be made but never found again. */
    static String checked(String data) {
        if (data.chars().anyMatch(character -> character < ' ')) {
            throw new HostFailure(PythonText.repr(Value.of(data)) + " cannot hold a line break or a control character");
        }
        return data;
    }
}
