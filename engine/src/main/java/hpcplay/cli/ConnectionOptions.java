package hpcplay.cli;

import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how hosts are reached, where the inventory and playbook do not. */
final class ConnectionOptions {
    private static final Map<String, Setting> SETTINGS = Map.ofEntries(
            Map.entry("ansible_user", Setting.REMOTE_USER),
            Map.entry("ansible_port", Setting.REMOTE_PORT),
            Map.entry("ansible_ssh_private_key_file", Setting.PRIVATE_KEY_FILE),
            Map.entry("ansible_connection", Setting.TRANSPORT),
            Map.entry("ansible_timeout", Setting.TIMEOUT),
            Map.entry("ansible_host_key_checking", Setting.HOST_KEY_CHECKING),
            Map.entry("ansible_ssh_args", Setting.SSH_ARGS),
            Map.entry("ansible_ssh_common_args", Setting.SSH_COMMON_ARGS),
            Map.entry("ansible_ssh_extra_args", Setting.SSH_EXTRA_ARGS),
            Map.entry("ansible_become_user", Setting.BECOME_USER),
            Map.entry("ansible_become_method", Setting.BECOME_METHOD),
            Map.entry("ansible_become_flags", Setting.BECOME_FLAGS));

    @Option(
            names = {"-u", "--user"},
            paramLabel = "USER",
            description = "Log in as this user.")
    private @Nullable String user;

    @Option(
            names = {"--private-key", "--key-file"},
            paramLabel = "FILE",
            description = "Log in with this key.")
    private @Nullable String keyFile;

    @Option(
            names = {"-c", "--connection"},
            paramLabel = "KIND",
            description = "ssh (the default) or local.")
    private @Nullable String connection;

    @Option(
            names = {"-T", "--timeout"},
            paramLabel = "SECONDS",
            description = "How long connecting may take (10).")
    private @Nullable Integer timeout;

    @Option(
            names = "--ssh-common-args",
            paramLabel = "WORDS",
            description = "Options for ssh, such as '-o Name=value'.")
    private @Nullable String commonArguments;

    @Option(names = "--ssh-extra-args", paramLabel = "WORDS", description = "Further options for ssh.")
    private @Nullable String extraArguments;

    @Option(
            names = {"-b", "--become"},
            description = "Run tasks through sudo.")
    private boolean become;

    @Option(names = "--become-user", paramLabel = "USER", description = "Become this user (root).")
    private @Nullable String becomeUser;

    @Option(names = "--become-method", paramLabel = "METHOD", description = "Only sudo is supported.")
    private @Nullable String becomeMethod;

    @Mixin
    private PasswordOptions passwords = new PasswordOptions();

    /** The options, and the settings below them, as the connection variables that they stand for. */
    Map<String, Value> variables(Configuration configuration, Surroundings surroundings) {
        Map<String, Value> variables = new HashMap<>();
        variables.put("ansible_user", Values.from(user));
        variables.put("ansible_ssh_private_key_file", Values.from(keyFile));
        variables.put("ansible_connection", Values.from(connection));
        variables.put("ansible_timeout", Values.from(timeout));
        variables.put("ansible_ssh_common_args", Values.from(commonArguments));
        variables.put("ansible_ssh_extra_args", Values.from(extraArguments));
        variables.put("ansible_become", Value.of(become || configuration.flag(Setting.BECOME)));
        variables.put("ansible_become_user", Values.from(becomeUser));
        variables.put("ansible_become_method", Values.from(becomeMethod));
        variables.put("ansible_password", secret(passwords.ssh(configuration, surroundings)));
        variables.put("ansible_become_password", secret(passwords.sudo(configuration, surroundings)));
        variables.values().removeIf(Value.NONE::equals);
        SETTINGS.forEach((name, setting) -> configuration
                .text(setting)
                .map(text -> setting.kind() == Setting.Kind.POSITIVE ? Value.of(Long.parseLong(text)) : Value.of(text))
                .ifPresent(value -> variables.putIfAbsent(name, value)));
        return variables;
    }

    private static Value secret(Optional<String> password) {
        return password.map(text -> Values.secret(Value.of(text))).orElse(Value.NONE);
    }
}
