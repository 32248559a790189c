package hpcplay.module.database;

import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The first row of a statement such as {@code SHOW REPLICA STATUS}. */
record ReplicationStatus(MysqlClient client, String statement) implements MysqlClient.Query<ReplicationStatus.Found> {
    enum Threads {
        UNCONFIGURED,
        STOPPED,
        SOME_RUNNING,
        RUNNING
    }

    /** @param columns none if there is no row; absent if they are known only after apply */
    record Found(Threads threads, Optional<Map<String, Value>> columns) {
        static final Found NOTHING = new Found(Threads.UNCONFIGURED, Optional.of(Map.of()));

        static Found predicted(Threads threads) {
            return new Found(threads, Optional.empty());
        }
    }

    /** The client does not tell a column's type. */
    private static final Pattern NUMERIC = Pattern.compile("Position|Seconds_Behind_.*|Slave_.*_Groups"
            + "|.*_(Port|Retry|Pos|Errno|Counter|Count|Space|Id|Delay|Position|key)");

    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

    @Override
    public List<String> statements() {
        return List.of(statement);
    }

    @Override
    public Shell script() {
        return Passwords.readingLogin(client.loginPassword(), client.tabulating(statements()));
    }

    @Override
    public Optional<String> absence(Found answer) {
        return answer.equals(Found.NOTHING) ? Optional.of("the server's replication") : Optional.empty();
    }

    @Override
    public Found read(List<String> rows) {
        if (rows.size() < 2) return Found.NOTHING;
        String[] names = rows.get(0).split("\t", -1);
        String[] cells = rows.get(1).split("\t", -1);
        Map<String, Value> columns = new LinkedHashMap<>();
        int running = 0;
        for (int i = 0; i < Math.min(names.length, cells.length); i++) {
            columns.put(names[i], value(names[i], cells[i]));
            if (names[i].matches(".*_(IO|SQL)_Running") && !cells[i].equals("No")) running++;
        }
        Threads threads = running == 0 ? Threads.STOPPED : running == 1 ? Threads.SOME_RUNNING : Threads.RUNNING;
        return new Found(threads, Optional.of(columns));
    }

    private static Value value(String column, String cell) {
        if (cell.equals("NULL")) return Value.NONE;
        if (NUMERIC.matcher(column).matches() && cell.matches("\\d{1,18}")) return Value.of(Long.parseLong(cell));
        return Value.of(ESCAPE.matcher(cell)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1).replace('n', '\n').replace('t', '\t'))));
    }
}
