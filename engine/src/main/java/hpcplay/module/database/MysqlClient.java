package hpcplay.module.database;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Payload;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The host's {@code mariadb} or {@code mysql} client, with a task's login. A script reads its passwords from standard
 * input, one to a line, and hands them on through pipes alone.
 */
record MysqlClient(List<String> options, Optional<String> configFile, Optional<Value> loginPassword)
        implements SqlClient {
    private static final Parameter<String> USER = Parameter.text("login_user", "The account to log in as.");
    private static final Parameter<String> PASSWORD = Passwords.parameter("login_password", "Its password.");
    private static final Parameter<String> HOST = Parameter.text("login_host", "The server.");
    private static final Parameter<Long> PORT = Parameter.integer("login_port", "The server's port.");
    private static final Parameter<String> SOCKET = Parameter.text("login_unix_socket", "The server's socket.");
    private static final Parameter<String> CONFIG_FILE =
            Parameter.text("config_file", "An option file with the login; ~/.my.cnf if left out.");
    static final List<Parameter<?>> PARAMETERS = List.of(USER, PASSWORD, HOST, PORT, SOCKET, CONFIG_FILE);

    private static final int NO_SUCH_PROGRAM = 127;
    private static final Pattern NO_SERVER = Pattern.compile("(?m)^ERROR 200[23] ");

    // Debian 13 has only MariaDB's names for the programs, and older systems have only MySQL's.
    private static final String ROUTINE = """
            hpcplay_mysql() ( # MariaDB's program, MySQL's program, option file, password, arguments
              program=$(command -v "$1" || echo "$2") options=$3 secret=$4
              shift 4
              {
                {
                  [ ! -r "$options" ] || cat -- "$options"
                  [ -z "$secret" ] || printf '\\n[client]\\npassword="%s"\\n' "$(printf %s "$secret" | sed 's/[\\\\"]/\\\\&/g')"
                } | "$program" --defaults-file=/dev/fd/3 "$@" 3<&0 <&4
              } 4<&0
            )""";

    /** A question in SQL. */
    interface Query<T> extends Observation<T> {
        MysqlClient client();

        List<String> statements();

        T read(List<String> rows);

        @Override
        default Shell script() {
            return Passwords.readingLogin(client().loginPassword(), client().running(statements()));
        }

        @Override
        default Optional<Payload> stdin() {
            return Passwords.input(client().loginPassword(), List.of());
        }

        @Override
        default T parse(Reply reply) {
            if (reply.succeeded()) return read(reply.stdout().lines().toList());
            if (reply.status() == NO_SUCH_PROGRAM)
                throw HostFailure.missing("the host has no mariadb or mysql client; install one first");
            if (NO_SERVER.matcher(reply.stderr()).find())
                throw HostFailure.missing("the database server does not answer: " + reply.complaint());
            throw new HostFailure(reply.complaint());
        }
    }

    static MysqlClient of(Arguments arguments) {
        List<String> options = new ArrayList<>();
        arguments.find(USER).ifPresent(user -> options.add("--user=" + user));
        arguments.find(SOCKET).ifPresent(path -> options.addAll(List.of("--protocol=socket", "--socket=" + path)));
        if (arguments.find(SOCKET).isEmpty()) {
            arguments.find(HOST).ifPresent(host -> options.add("--host=" + host));
            arguments.find(PORT).ifPresent(port -> options.add("--port=" + port));
        }
        Optional<Value> password =
                arguments.find(PASSWORD).filter(text -> !text.isEmpty()).map(text -> Values.secret(Value.of(text)));
        return new MysqlClient(List.copyOf(options), arguments.find(CONFIG_FILE), password);
    }

    @Override
    public Shell session() {
        return client().args(List.of("--batch", "--raw", "--skip-column-names", "--default-character-set=utf8mb4"))
                .arg("--init-command=SET SESSION sql_mode = ''");
    }

    /** In binary mode the client runs no commands of its own, such as {@code \!}. */
    Shell client() {
        return program("mariadb", "mysql").arg("--binary-mode").arg("--connect-timeout=30");
    }

    Shell dumper() {
        return program("mariadb-dump", "mysqldump");
    }

    /** The path, with a leading {@code ~} left for the shell to fill in. */
    private static Shell path(String written) {
        return written.startsWith("~/")
                ? Shell.script("\"$HOME\"{}", written.substring(1))
                : Shell.script("{}", written);
    }

    private Shell program(String mariadb, String mysql) {
        return Shell.of("hpcplay_mysql", mariadb, mysql)
                .arg(path(configFile.orElse("~/.my.cnf")))
                .arg(Shell.script(loginPassword.isPresent() ? "\"$login_password\"" : "''"))
                .args(options)
                .using(ROUTINE);
    }
}
