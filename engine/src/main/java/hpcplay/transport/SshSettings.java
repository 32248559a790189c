package hpcplay.transport;

import static hpcplay.transport.TransportException.Kind.UNREACHABLE;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What {@code ssh -G} printed for one host. Options are named as in ssh_config(5). */
final class SshSettings {
    private static final Pattern TOKEN = Pattern.compile("%(.)");
    private static final Pattern PATH_TOKEN = Pattern.compile("%(.)|\\$\\{(\\w+)}|^~(?=/)");
    private static final Pattern SHELL_SAFE = Pattern.compile("[\\w@%.:+][\\w@%.:+-]*");

    private final String label;
    private final String alias;
    private final Map<String, List<String>> values = new HashMap<>();

    SshSettings(String label, String alias, String printed) {
        this.label = label;
        this.alias = alias;
        for (String line : printed.lines().toList()) {
            String[] pair = line.split(" ", 2);
            if (pair.length == 2)
                values.computeIfAbsent(pair[0], name -> new ArrayList<>()).add(pair[1]);
        }
    }

    /** Refuses each option that would change what ssh does and that we cannot honour. */
    void requireSupported(boolean jumpHost) {
        for (String option : List.of("LocalForward", "RemoteForward", "DynamicForward")) {
            refuseIf(find(option).isPresent(), option, "ClearAllForwardings=yes");
        }
        for (String option : List.of("PKCS11Provider", "KnownHostsCommand", "RevokedHostKeys", "BindInterface")) {
            refuseIf(find(option).isPresent(), option, option + "=none");
        }
        refuseIf(isOn("ProxyUseFdpass") && find("ProxyCommand").isPresent(), "ProxyUseFdpass", "ProxyUseFdpass=no");
        refuseIf(
                isOn("PermitLocalCommand") && find("LocalCommand").isPresent(),
                "LocalCommand",
                "PermitLocalCommand=no");
        if (jumpHost) return;
        refuseIf(!get("Tunnel").matches("false|no"), "Tunnel", "Tunnel=no");
        refuseIf(find("RemoteCommand").isPresent(), "RemoteCommand", "RemoteCommand=none");
        refuseIf(get("RequestTTY").equals("force"), "RequestTTY=force (-tt)", "RequestTTY=no");
        refuseIf(
                isOn("GSSAPIDelegateCredentials") && isOn("GSSAPIAuthentication"),
                "GSSAPIDelegateCredentials",
                "GSSAPIDelegateCredentials=no");
    }

    private void refuseIf(boolean set, String option, String antidote) {
        if (!set) return;
        throw failure("the ssh option " + option + " is not supported; remove it for this host, or add '-o " + antidote
                + "' to ansible_ssh_common_args");
    }

    /** The host's name in messages. */
    String label() {
        return label;
    }

    String host() {
        return get("HostName");
    }

    int port() {
        return number("Port");
    }

    String user() {
        return get("User");
    }

    String endpoint() {
        return host() + " port " + port();
    }

    Duration connectTimeout() {
        // To ssh, both 0 and none mean no limit.
        int seconds = find("ConnectTimeout").map(Integer::parseInt).orElse(0);
        return seconds > 0 ? Duration.ofSeconds(seconds) : Duration.ofDays(1);
    }

    List<String> all(String option) {
        return values.getOrDefault(option.toLowerCase(Locale.ROOT), List.of());
    }

    /** Empty if the option is unset or {@code none}. */
    Optional<String> find(String option) {
        return all(option).stream().findFirst().filter(value -> !value.equalsIgnoreCase("none"));
    }

    String get(String option) {
        return find(option).orElseThrow(() -> failure("ssh -G gave no value for " + option));
    }

    /** ssh prints some switches as yes and others as true. */
    boolean isOn(String option) {
        return find(option)
                .filter(value -> !value.equals("no") && !value.equals("false"))
                .isPresent();
    }

    int number(String option) {
        return Integer.parseInt(get(option));
    }

    /** The files of an option that takes several on a line. ssh prints them unquoted, spaces and all. */
    List<Path> files(String option) {
        return find(option).stream()
                .flatMap(line -> Stream.of(line.split(" (?=[/~])")))
                .map(file -> Path.of(file.replaceFirst("^~(?=/)", Matcher.quoteReplacement(home()))))
                .toList();
    }

    /** A file's name with its tilde, tokens and environment variables expanded. */
    Path path(String name) {
        return Path.of(PATH_TOKEN.matcher(name).replaceAll(match -> {
            if (match.group(1) != null) return Matcher.quoteReplacement(token(match.group(1)));
            if (match.group(2) != null) return Matcher.quoteReplacement(variable(match.group(2)));
            return Matcher.quoteReplacement(home());
        }));
    }

    /** The user's own shell text, into which only harmless names are put. */
    Optional<String> proxyCommand() {
        return find("ProxyCommand")
                .map(command -> TOKEN.matcher(command).replaceAll(match -> {
                    String value = token(match.group(1));
                    if (!SHELL_SAFE.matcher(value).matches())
                        throw failure("'" + value + "' cannot go into a ProxyCommand");
                    return value;
                }));
    }

    /** The socket of the agent to log in with. */
    Optional<Path> agent() {
        return agent(all("IdentityAgent").stream().findFirst().orElse("SSH_AUTH_SOCK"));
    }

    Optional<Path> forwardedAgent() {
        if (!isOn("ForwardAgent")) return Optional.empty();
        return get("ForwardAgent").equals("yes") ? agent() : agent(get("ForwardAgent"));
    }

    private Optional<Path> agent(String socket) {
        if (socket.equals("none")) return Optional.empty();
        if (!socket.matches("SSH_AUTH_SOCK|\\$\\w+")) return Optional.of(path(socket));
        return Optional.ofNullable(System.getenv(socket.replace("$", ""))).map(Path::of);
    }

    /** The variables that ssh would offer to the host. */
    Map<String, String> environment() {
        Map<String, String> environment = new TreeMap<>(System.getenv());
        environment.keySet().removeIf(name -> all("SendEnv").stream().noneMatch(glob -> Glob.matches(glob, name)));
        for (String assignment : all("SetEnv")) {
            String[] parts = assignment.split("=", 2);
            environment.put(parts[0], parts[1]);
        }
        return environment;
    }

    private String token(String letter) {
        return switch (letter) {
            case "%" -> "%";
            case "d" -> home();
            case "h" -> host();
            case "k" -> find("HostKeyAlias").orElse(alias);
            case "n" -> alias;
            case "p" -> get("Port");
            case "r" -> user();
            case "u" -> System.getProperty("user.name");
            default ->
                throw failure("the token %" + letter + " in an ssh option is not supported; write out its value");
        };
    }

    private String variable(String name) {
        String value = System.getenv(name);
        if (value == null) throw failure("an ssh option uses ${" + name + "}, which is not set");
        return value;
    }

    private static String home() {
        return System.getProperty("user.home");
    }

    TransportException failure(String problem) {
        return new TransportException(UNREACHABLE, label + ": " + problem);
    }
}
