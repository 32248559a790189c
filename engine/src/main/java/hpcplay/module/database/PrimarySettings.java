package hpcplay.module.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a task tells a replica of its primary. Each parameter is named after an option of {@code CHANGE MASTER}. */
record PrimarySettings(Arguments arguments, ReplicationDialect dialect) {
    private static final Parameter<String> PASSWORD =
            aliased(Passwords.parameter("primary_password", "The password of primary_user."));
    private static final Parameter<Boolean> AUTO_POSITION =
            aliased(Parameter.bool("primary_auto_position", "Find the place to start by GTID, on MySQL."));
    private static final Parameter<String> USE_GTID = aliased(Parameter.choice(
            "primary_use_gtid",
            Map.of("current_pos", "current_pos", "replica_pos", "slave_pos", "disabled", "no"),
            "Which GTID to start from, on MariaDB."));
    private static final List<Parameter<?>> PLAIN = List.of(
            aliased(Parameter.text("primary_host", "The primary's address.")),
            aliased(Parameter.text("primary_user", "The account that replicates.")),
            aliased(Parameter.integer("primary_port", "The primary's port.")),
            aliased(Parameter.integer("primary_connect_retry", "Seconds between tries to connect.")),
            aliased(Parameter.text("primary_log_file", "The primary's binary log to start in.")),
            aliased(Parameter.integer("primary_log_pos", "The place in that log.")),
            aliased(Parameter.integer("primary_delay", "Seconds to stay behind the primary.")),
            Parameter.text("relay_log_file", "The relay log to start in."),
            Parameter.integer("relay_log_pos", "The place in the relay log."),
            aliased(Parameter.bool("primary_ssl", "Whether to connect with TLS.")),
            aliased(Parameter.text("primary_ssl_ca", "The file of trusted authorities.")),
            aliased(Parameter.text("primary_ssl_capath", "The folder of trusted authorities.")),
            aliased(Parameter.text("primary_ssl_cert", "The replica's certificate.")),
            aliased(Parameter.text("primary_ssl_key", "The file of its key.")),
            aliased(Parameter.text("primary_ssl_cipher", "The ciphers that are allowed.")),
            Parameter.bool("primary_ssl_verify_server_cert", "Whether to check the primary's certificate."));
    static final List<Parameter<?>> PARAMETERS = Stream.concat(
                    PLAIN.stream(), Stream.<Parameter<?>>of(PASSWORD, AUTO_POSITION, USE_GTID))
            .toList();

    /** The statement as it may be shown. */
    String shown(String connection, String channel) {
        return opening(connection) + (password().isPresent() ? "'********'" : "") + channel;
    }

    Command command(MysqlClient client, String connection, String channel) {
        if (password().isEmpty()) return client.command(List.of(opening(connection) + channel));
        // The server's refusal would quote the start of the password.
        if (password().get().getBytes(UTF_8).length > dialect.longestPassword())
            throw new HostFailure("this server takes a 'primary_password' of at most %d bytes; choose a shorter one"
                    .formatted(dialect.longestPassword()));
        return new MysqlPassword(password().get(), false)
                .running(client, MysqlPassword.around(opening(connection), "CONVERT(@given USING utf8mb4)", channel));
    }

    /** The statement up to the password's value, which comes last. */
    private String opening(String connection) {
        List<String> options = new ArrayList<>();
        PLAIN.forEach(parameter ->
                arguments.find(parameter).ifPresent(value -> options.add(option(parameter) + literal(value))));
        if (arguments.find(AUTO_POSITION).orElse(false)) options.add(option(AUTO_POSITION) + 1);
        arguments.find(USE_GTID).ifPresent(word -> options.add(option(USE_GTID) + word));
        password().ifPresent(given -> options.add(option(PASSWORD)));
        if (options.isEmpty()) throw new HostFailure("there is nothing to change; give 'primary_host' or the like");
        return dialect.change() + connection + " TO " + String.join(",", options);
    }

    private Optional<String> password() {
        return arguments.find(PASSWORD);
    }

    private String option(Parameter<?> parameter) {
        return dialect.option(parameter.name().toUpperCase(Locale.ROOT)) + "=";
    }

    private static String literal(Object value) {
        if (value instanceof Boolean on) return on ? "1" : "0";
        return value instanceof String text ? Sql.text(text) : value.toString();
    }

    private static <T> Parameter<T> aliased(Parameter<T> parameter) {
        return parameter.aliases(parameter.name().replace("primary", "master"));
    }
}
