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
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The host's {@code psql} and its fellow programs, with a task's login. */
record PostgresqlClient(List<String> settings, String database, Optional<Value> loginPassword, Optional<String> role)
        implements SqlClient {
    private static final Parameter<String> USER = Parameter.text("login_user", "The role to log in as.")
            .aliases("login")
            .orElse("postgres");
    private static final Parameter<String> PASSWORD = Passwords.parameter("login_password", "Its password.");
    private static final Parameter<String> HOST =
            Parameter.text("login_host", "The server.").aliases("host");
    private static final Parameter<Long> PORT = Parameter.integer("login_port", "The server's port.")
            .aliases("port")
            .orElse(5432L);
    private static final Parameter<String> SOCKET = Parameter.text(
                    "login_unix_socket", "The folder of the server's socket.")
            .aliases("unix_socket");
    private static final Parameter<String> SSL_MODE = Parameter.oneOf(
            "ssl_mode",
            "Whether the connection must use TLS.",
            "disable",
            "allow",
            "prefer",
            "require",
            "verify-ca",
            "verify-full");
    private static final Parameter<String> CA_CERT = Parameter.text(
                    "ca_cert", "The authority that signed the server's certificate.")
            .aliases("ssl_rootcert");
    private static final Parameter<String> CERT = Parameter.text("ssl_cert", "The certificate to log in with.");
    private static final Parameter<String> KEY = Parameter.text("ssl_key", "The file of its key.");
    private static final Parameter<String> ROLE = Parameter.text("session_role", "The role to act as after the login.");
    private static final Parameter<Boolean> TRUST =
            Parameter.bool("trust_input", "Of no effect, as all input is quoted.");
    static final List<Parameter<?>> PARAMETERS =
            List.of(USER, PASSWORD, HOST, PORT, SOCKET, SSL_MODE, CA_CERT, CERT, KEY, ROLE, TRUST);

    private static final Pattern NO_SERVER = Pattern.compile("Is the server running");
    private static final Pattern NO_DATABASE = Pattern.compile("FATAL: +(database|role) .* does not exist");

    // libpq reads a password from no pipe, and a process's environment is closed to other users.
    private static final String ROUTINE = """
            hpcplay_postgresql() ( # password, program, arguments
              [ -z "$1" ] || export PGPASSWORD="$1"
              shift
              cd / && LC_ALL=C "$@"
            )""";

    /** A question in SQL whose answer is one row or none. */
    interface Query<T> extends Observation<Optional<T>> {
        PostgresqlClient client();

        /** Expressions, none of which may be null. */
        List<String> columns();

        String from();

        T read(List<String> row);

        @Override
        default Shell script() {
            String select = select(columns(), from());
            return Passwords.readingLogin(client().loginPassword(), client().running(List.of(select)));
        }

        @Override
        default Optional<Payload> stdin() {
            return Passwords.input(client().loginPassword(), List.of());
        }

        @Override
        default Optional<T> parse(Reply reply) {
            return rows(reply).stream().findFirst().map(this::read);
        }
    }

    /** In hexadecimal, a value can hold a separator or a line break. */
    static String select(List<String> columns, String from) {
        return columns.stream()
                .map("encode(convert_to((%s)::text, 'UTF8'), 'hex')"::formatted)
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + from));
    }

    /** Reads the answers to {@link #select}. */
    static List<List<String>> rows(Reply reply) {
        if (reply.lacksProgram()) throw HostFailure.missing("the host has no psql; install PostgreSQL's client first");
        if (NO_SERVER.matcher(reply.stderr()).find())
            throw HostFailure.missing("the database server does not answer: " + reply.complaint());
        if (NO_DATABASE.matcher(reply.stderr()).find()) throw HostFailure.missing(reply.complaint());
        if (reply.stderr().contains("Peer authentication failed"))
            throw new HostFailure(reply.complaint() + "; give the task 'become_user: postgres'");
        if (!reply.succeeded()) throw new HostFailure(reply.complaint());
        if (reply.cut()) throw new HostFailure("the server's answer is too long to read; name fewer roles at a time");
        return reply.stdout()
                .lines()
                .map(line -> Stream.of(line.split("\\|", -1))
                        .map(hex -> new String(HexFormat.of().parseHex(hex), StandardCharsets.UTF_8))
                        .toList())
                .toList();
    }

    static PostgresqlClient of(Arguments arguments, String database) {
        List<String> settings = new ArrayList<>(List.of(setting("user", arguments.get(USER))));
        Optional<String> host = arguments.find(HOST).filter(text -> !text.isEmpty());
        arguments
                .find(SOCKET)
                .filter(path -> !path.isEmpty() && host.orElse("localhost").equals("localhost"))
                .or(() -> host)
                .ifPresent(place -> settings.add(setting("host", place)));
        settings.add("port=" + arguments.get(PORT));
        arguments.find(SSL_MODE).ifPresent(mode -> settings.add(setting("sslmode", mode)));
        arguments.find(CA_CERT).ifPresent(path -> settings.add(setting("sslrootcert", path)));
        arguments.find(CERT).ifPresent(path -> settings.add(setting("sslcert", path)));
        arguments.find(KEY).ifPresent(path -> settings.add(setting("sslkey", path)));
        Optional<Value> password =
                arguments.find(PASSWORD).filter(text -> !text.isEmpty()).map(text -> Values.secret(Value.of(text)));
        return new PostgresqlClient(
                List.copyOf(settings), database, password, arguments.find(ROLE).filter(name -> !name.isEmpty()));
    }

    /** An escape string means the same whatever standard_conforming_strings is. */
    static String text(String data) {
        return "E'" + data.replace("\\", "\\\\").replace("'", "''").replace("\n", "\\n") + "'";
    }

    /** The server would cut a longer name short, and it would never be found again. */
    static String identifier(String name) {
        if (name.isEmpty() || name.getBytes(StandardCharsets.UTF_8).length > 63)
            throw new HostFailure("a name in PostgreSQL has 1 to 63 bytes, which '" + name + "' has not");
        return '"' + Sql.checked(name).replace("\"", "\"\"") + '"';
    }

    PostgresqlClient in(String other) {
        return new PostgresqlClient(settings, other, loginPassword, role);
    }

    /** A terse error does not quote its statement. */
    @Override
    public Shell session() {
        return program("psql")
                .args(List.of("-qAtX", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse"))
                .args(role.map(name -> List.of("--command=SET ROLE " + identifier(name), "--file=-"))
                        .orElse(List.of()));
    }

    /** pg_dump or pg_restore. */
    Shell archiver(String name) {
        return program(name).option("--role", role);
    }

    private Shell program(String name) {
        String connection = String.join(" ", settings) + " " + setting("dbname", database)
                + " client_encoding=UTF8 connect_timeout=30";
        return Shell.of("hpcplay_postgresql")
                .arg(Shell.script(loginPassword.isPresent() ? "\"$login_password\"" : "''"))
                .args(List.of(name, "--no-password", "--dbname=" + connection))
                .using(ROUTINE);
    }

    private static String setting(String key, String value) {
        return key + "=" + (value.matches("[\\w./-]+") ? value : "'" + value.replaceAll("['\\\\]", "\\\\$0") + "'");
    }
}
