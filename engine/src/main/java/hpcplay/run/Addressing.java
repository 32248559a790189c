package hpcplay.run;

import hpcplay.host.HostFailure;
import hpcplay.inventory.HostPattern;
import hpcplay.playbook.Keyword;
import hpcplay.source.InputException;
import hpcplay.source.ShellWords;
import hpcplay.template.TemplateException;
import hpcplay.transport.Account;
import hpcplay.transport.Connection;
import hpcplay.transport.Target;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Works out how a task reaches its host, and as whom. A variable beats a keyword, which beats the command line.
 *
 * @param variables those of the host that is connected to, which is the delegate if there is one
 * @param task evaluates the task's keywords
 */
record Addressing(String host, Evaluation variables, Evaluation task, Services services) {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    Connection connection() {
        return services.connections().to(host, target());
    }

    /** How later runs know the host again. */
    static Memory.HostId identify(HostState host, Precedence precedence) {
        try {
            Optional<Value> address =
                    first(new String[] {"ansible_ssh_host", "ansible_host"}, precedence.on(host)::variable);
            return new Memory.HostId(host.name(), address.map(PythonText::str).orElse(host.name()));
        } catch (TemplateException | InputException reportedByItsTasks) {
            return new Memory.HostId(host.name(), host.name());
        }
    }

    Journal.Site site() {
        return new Journal.Site(host, target(), account());
    }

    /** The same, where the task can read as variables what keywords, the command line and its delegate say. */
    Addressing disclosed() {
        Map<String, Value> connection = new LinkedHashMap<>();
        disclose(
                connection,
                names -> first(names, variables::variable).or(() -> Optional.of(Value.of(host))),
                "ansible_ssh_host",
                "ansible_host");
        disclose(connection, names -> chosen(Keyword.REMOTE_USER, names), "ansible_ssh_user", "ansible_user");
        disclose(connection, names -> first(names, variables::variable), "ansible_ssh_port", "ansible_port");
        disclose(connection, names -> Optional.of(Value.of(kind())), "ansible_connection");
        return new Addressing(host, variables, task.connectedBy(connection), services);
    }

    private static void disclose(
            Map<String, Value> connection, Function<String[], Optional<Value>> source, String... names) {
        try {
            source.apply(names).ifPresent(value -> List.of(names).forEach(name -> connection.put(name, value)));
        } catch (TemplateException reportedOnConnecting) {
            // A task that is skipped, or that needs no connection, must not fail over this.
        }
    }

    Account account() {
        if (!setting(Keyword.BECOME, "ansible_become")
                .map(text -> flag("ansible_become", text))
                .orElse(false)) {
            return Account.LOGIN;
        }
        String method = setting(Keyword.BECOME_METHOD, "ansible_become_method").orElse("sudo");
        if (!method.equals("sudo") && !method.equals("ansible.builtin.sudo")) {
            throw new HostFailure("hpcplay becomes another user only with sudo, not with '" + method + "'");
        }
        return new Account.Sudo(
                setting(Keyword.BECOME_USER, "ansible_become_user").orElse("root"),
                password("ansible_become_password", "ansible_become_pass", "ansible_sudo_pass"),
                words("become_flags", setting(Keyword.BECOME_FLAGS, "ansible_become_flags")));
    }

    private String kind() {
        return HostPattern.isImplicitlyLocal(host, services.hosts().inventory())
                ? "local"
                : setting(Keyword.CONNECTION, "ansible_connection").orElse("ssh");
    }

    private Target target() {
        String kind = kind();
        return switch (kind.replace("ansible.builtin.", "")) {
            case "local" -> new Target.Local();
            case "ssh", "smart", "paramiko", "paramiko_ssh" -> ssh();
            default -> throw new HostFailure("hpcplay connects by 'ssh' or 'local', not by '" + kind + "'");
        };
    }

    private Target ssh() {
        // As on ssh's command line, the first value of an option wins.
        List<String> arguments = new ArrayList<>();
        variable("ansible_ssh_host_key_checking", "ansible_host_key_checking")
                .filter(text -> !flag("ansible_host_key_checking", text))
                .ifPresent(off -> arguments.addAll(List.of("-o", "StrictHostKeyChecking=no")));
        for (String name : List.of("ansible_ssh_args", "ansible_ssh_common_args", "ansible_ssh_extra_args")) {
            arguments.addAll(words(name, variable(name)));
        }
        return new Target.Ssh(
                variable("ansible_ssh_host", "ansible_host").orElse(host),
                setting(Keyword.PORT, "ansible_ssh_port", "ansible_port").map(text -> number("ansible_port", text)),
                setting(Keyword.REMOTE_USER, "ansible_ssh_user", "ansible_user"),
                variable("ansible_ssh_private_key_file", "ansible_private_key_file"),
                password("ansible_ssh_password", "ansible_ssh_pass", "ansible_password"),
                arguments,
                variable("ansible_ssh_timeout", "ansible_timeout")
                        .map(text -> Duration.ofSeconds(number("ansible_timeout", text)))
                        .orElse(CONNECT_TIMEOUT));
    }

    private Optional<String> variable(String... names) {
        return text(first(names, variables::variable).or(() -> commandLine(names)));
    }

    private Optional<String> password(String... names) {
        return text(first(names, variables.forSecret()::variable).or(() -> commandLine(names)));
    }

    private Optional<String> setting(Keyword keyword, String... names) {
        return text(chosen(keyword, names));
    }

    private Optional<Value> chosen(Keyword keyword, String[] names) {
        return first(names, variables::variable).or(() -> task.setting(keyword)).or(() -> commandLine(names));
    }

    private Optional<Value> commandLine(String[] names) {
        return first(
                names,
                name -> Optional.ofNullable(
                        services.options().connectionDefaults().get(name)));
    }

    private static Optional<Value> first(String[] names, Function<String, Optional<Value>> source) {
        for (String name : names) {
            Optional<Value> value = source.apply(name);
            if (value.isPresent()) return value;
        }
        return Optional.empty();
    }

    private static Optional<String> text(Optional<Value> value) {
        return value.map(Values::reveal).map(PythonText::str);
    }

    private static boolean flag(String name, String text) {
        return Values.asBoolean(Value.of(text))
                .orElseThrow(() -> new HostFailure(name + " must be true or false, not '" + text + "'"));
    }

    private static int number(String name, String text) {
        return Values.asLong(Value.of(text))
                .filter(number -> number > 0 && number < 65536)
                .orElseThrow(() -> new HostFailure(name + " must be a number from 1 to 65535, not '" + text + "'"))
                .intValue();
    }

    private static List<String> words(String name, Optional<String> text) {
        return ShellWords.split(text.orElse(""))
                .orElseThrow(() -> new HostFailure("a quote in " + name + " is never closed"));
    }
}
