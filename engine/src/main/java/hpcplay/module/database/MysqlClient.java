package hpcplay.module.database;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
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
import java.util.stream.Stream;

/**
 * The host's {@code mariadb} or {@code mysql} client, with a task's login. A script reads its passwords from standard
 * input, one to a line, and hands them on through pipes alone.
 */
record MysqlClient(
        List<String> options, Optional<String> configFile, Optional<Value> loginPassword, long timeout, boolean logged)
        implements SqlClient {
    private static final Parameter<String> USER = Parameter.text("login_user", "The account to log in as.");
    private static final Parameter<String> PASSWORD = Passwords.parameter("login_password", "Its password.");
    private static final Parameter<String> HOST = Parameter.text("login_host", "The server.");
    private static final Parameter<Long> PORT = Parameter.integer("login_port", "The server's port.");
    private static final Parameter<String> SOCKET = Parameter.text("login_unix_socket", "The server's socket.");
    private static final Parameter<String> CONFIG_FILE =
            Parameter.text("config_file", "An option file with the login; ~/.my.cnf if left out.");
    private static final Parameter<Long> TIMEOUT = Parameter.integer(
                    "connect_timeout", "Seconds to wait for the server.")
            .orElse(30L);
    private static final List<Parameter<String>> TLS_FILES = List.of(
            Parameter.text("ca_cert", "The authority that signed the server's certificate.")
                    .aliases("ssl_ca"),
            Parameter.text("client_cert", "The certificate to log in with.").aliases("ssl_cert"),
            Parameter.text("client_key", "The file of its key.").aliases("ssl_key"));
    static final List<Parameter<?>> PARAMETERS = Stream.<Parameter<?>>concat(
                    Stream.of(USER, PASSWORD, HOST, PORT, SOCKET, CONFIG_FILE, TIMEOUT), TLS_FILES.stream())
            .toList();

    private static final Parameter<Boolean> IMPLICIT_ADMIN = Parameter.bool(
                    "check_implicit_admin", "Log in as root without a password, if the server allows that.")
            .orElse(false);
    private static final Parameter<Boolean> LOGGED = Parameter.bool(
                    "sql_log_bin", "False keeps the changes out of the binary log.")
            .orElse(true);

    /** Further parameters, for the modules that change data. */
    static final List<Parameter<?>> WRITING = List.of(IMPLICIT_ADMIN, LOGGED);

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
            if (reply.lacksProgram())
                throw HostFailure.missing("the host has no mariadb or mysql client; install one first");
            if (NO_SERVER.matcher(reply.stderr()).find())
                throw HostFailure.missing("the database server does not answer: " + reply.complaint());
            throw new HostFailure(reply.complaint());
        }
    }

    private record Admitted(MysqlClient client) implements Observation<Boolean> {
        @Override
        public Shell script() {
            return client.running(List.of("DO 0"));
        }

        @Override
        public Boolean parse(Reply reply) {
            return reply.succeeded();
        }
    }

    static MysqlClient of(Arguments arguments, Host host) {
        if (arguments.get(IMPLICIT_ADMIN)) {
            MysqlClient root = of(arguments, host, List.of("--user=root", "--password="), Optional.empty());
            if (host.observe(new Admitted(root))) return root;
        }
        return of(
                arguments,
                host,
                arguments.find(USER).map("--user="::concat).stream().toList(),
                arguments.find(PASSWORD).filter(text -> !text.isEmpty()).map(text -> Values.secret(Value.of(text))));
    }

    private static MysqlClient of(Arguments arguments, Host host, List<String> login, Optional<Value> password) {
        List<String> options = new ArrayList<>(login);
        Optional<String> socket = arguments.find(SOCKET).filter(path -> !path.isEmpty());
        socket.ifPresent(path -> options.addAll(List.of("--protocol=socket", "--socket=" + path)));
        if (socket.isEmpty()) {
            arguments.find(HOST).ifPresent(server -> options.add("--host=" + server));
            arguments.find(PORT).ifPresent(port -> options.add("--port=" + port));
        }
        for (Parameter<String> file : TLS_FILES) {
            String option = "--" + file.aliases().get(0).replace('_', '-') + "=";
            arguments.find(file).ifPresent(path -> options.add(option + HostPath.written(path, host)));
        }
        return new MysqlClient(
                List.copyOf(options),
                arguments.find(CONFIG_FILE),
                password,
                arguments.get(TIMEOUT),
                arguments.get(LOGGED));
    }

    @Override
    public Shell session() {
        return batch().args(List.of("--raw", "--skip-column-names"));
    }

    /** Prints the columns' names, and then rows in which tabs and line breaks are escaped. */
    Shell tabulating(List<String> statements) {
        return Shell.script("{} | {}", SqlClient.printing(statements), batch().arg("--column-names"));
    }

    /** Runs a dump, in the server's own sql_mode. */
    Shell loader() {
        return client().flag("--init-command=SET SESSION sql_log_bin = 0", !logged);
    }

    private Shell batch() {
        return client().args(List.of("--batch", "--default-character-set=utf8mb4"))
                .arg("--init-command=SET SESSION sql_mode = ''" + (logged ? "" : ", sql_log_bin = 0"));
    }

    /** In binary mode the client runs no commands of its own, such as {@code \!}. */
    private Shell client() {
        return program("mariadb", "mysql").arg("--binary-mode").arg("--connect-timeout=" + timeout);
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
