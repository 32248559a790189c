package hpcplay.module.container;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.source.Json;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;

/** How podman reaches a registry. A password goes by standard input into a private file, not on a command line. */
record RegistryAccess(Arguments arguments, Host host) {
    private static final Parameter<Boolean> VALIDATE = Parameter.bool(
                    "validate_certs", "Whether the registry must have a trusted certificate.")
            .aliases("tlsverify", "tls_verify");
    private static final Parameter<String> CERT_DIR =
            Parameter.text("ca_cert_dir", "The folder of the certificates for the registry.");
    private static final Parameter<String> AUTH_FILE = Parameter.text(
                    "auth_file", "A file of logins, as podman login writes it.")
            .aliases("authfile");
    private static final Parameter<String> USERNAME =
            Parameter.text("username", "The account at the image's registry.");
    private static final Parameter<String> PASSWORD =
            Parameter.text("password", "Its password.").with(Parameter.Trait.SECRET);
    static final List<Parameter<?>> PARAMETERS = List.of(VALIDATE, CERT_DIR, AUTH_FILE, USERNAME, PASSWORD);

    private static final String ROUTINE = """
            # registry_login REGISTRY USER: turns a password on standard input into the file $logins.
            registry_login() {
              IFS= read -r password
              logins=$(mktemp) || exit
              trap 'rm -f -- "$logins"' EXIT
              printf '{"auths": {%s: {"auth": "%s"}}}' "$1" "$(printf %s:%s "$2" "$password" | base64 -w0)" >"$logins"
            }""";

    RegistryAccess {
        Optional<String> password = Options.given(arguments, PASSWORD);
        if (password.isPresent() != Options.given(arguments, USERNAME).isPresent())
            throw new HostFailure("give both 'username' and 'password', or neither");
        if (password.isPresent() && arguments.find(AUTH_FILE).isPresent())
            throw new HostFailure("podman_image takes only one of 'auth_file', 'username'");
        if (password.orElse("").contains("\n")) throw new HostFailure("'password' must be one line of text");
    }

    /** Adds its options to a podman command, which must run by {@link #command}. */
    Shell options(Shell podman) {
        return podman.args(arguments.find(VALIDATE).map(on -> "--tls-verify=" + on).stream()
                        .toList())
                .option("--cert-dir", path(CERT_DIR))
                .option("--authfile", path(AUTH_FILE))
                .option("--authfile", Options.given(arguments, PASSWORD).map(password -> Shell.script("\"$logins\"")));
    }

    /** The script gets the input, and the login holds for the registry of the named image. */
    Command command(Shell script, String image, String input) {
        Optional<String> password = Options.given(arguments, PASSWORD);
        Shell whole = password.isEmpty()
                ? script
                : Shell.lines(List.of(
                        Shell.of("registry_login", Json.write(Value.of(registry(image))), arguments.get(USERNAME))
                                .using(ROUTINE),
                        script));
        Command command = Command.of(Command.Kind.BOUNDED, whole);
        String all = password.map(line -> line + "\n").orElse("") + input;
        return all.isEmpty() ? command : command.fed(Content.of(all).payload().orElseThrow());
    }

    private static String registry(String image) {
        String[] parts = image.replaceFirst("^docker://", "").split("/", 2);
        return parts.length > 1 && parts[0].matches("localhost|.*[.:].*") ? parts[0] : "docker.io";
    }

    private Optional<HostPath> path(Parameter<String> parameter) {
        return Options.given(arguments, parameter).map(written -> HostPath.written(written, host));
    }
}
