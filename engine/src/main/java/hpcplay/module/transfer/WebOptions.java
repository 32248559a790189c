package hpcplay.module.transfer;

import hpcplay.host.Host;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** How a task's requests are made: the parameters that {@code get_url} and {@code uri} share. */
record WebOptions(
        long timeout,
        boolean validated,
        boolean proxied,
        boolean netrc,
        boolean eagerLogin,
        boolean loginStaysWithHost,
        Optional<HostPath> certificate,
        Optional<HostPath> key,
        Optional<HostPath> authorities,
        Optional<HostPath> socket) {

    static final Parameter<String> URL =
            Parameter.text("url", "The address.").required().with(Parameter.Trait.MAY_HOLD_LOGIN);
    static final Parameter<Boolean> DECOMPRESS =
            Parameter.bool("decompress", "Undo a Content-Encoding of gzip.").orElse(true);
    static final Parameter<Map<String, String>> HEADERS = Parameter.of(
                    "headers",
                    "Further headers of the request.",
                    "a mapping of header names to values of one line",
                    WebOptions::headers)
            .with(Parameter.Trait.MAY_HOLD_LOGIN);
    static final Parameter<String> HTTP_AGENT =
            Parameter.text("http_agent", "The User-Agent header.").orElse("ansible-httpget");
    static final Parameter<String> URL_USERNAME = Parameter.text("url_username", "The user to log in as.");
    static final Parameter<String> URL_PASSWORD = Parameter.text("url_password", "That user's password.")
            .aliases("password")
            .with(Parameter.Trait.SECRET);
    static final Parameter<String> CA_PATH =
            Parameter.text("ca_path", "A PEM file on the host with the authorities to trust.");
    static final Parameter<String> UNIX_SOCKET =
            Parameter.text("unix_socket", "Connect to this socket instead of the URL's host. It needs curl.");

    private static final Parameter<Boolean> VALIDATE_CERTS =
            Parameter.bool("validate_certs", "Check the server's certificate.").orElse(true);
    private static final Parameter<Boolean> USE_PROXY = Parameter.bool(
                    "use_proxy", "Use the proxy that the environment names.")
            .orElse(true);
    private static final Parameter<Boolean> USE_NETRC =
            Parameter.bool("use_netrc", "Take a login from ~/.netrc.").orElse(true);
    private static final Parameter<Boolean> FORCE_BASIC_AUTH = Parameter.bool(
                    "force_basic_auth", "Send the login without waiting for the server to ask for it.")
            .orElse(false);
    private static final Parameter<String> CLIENT_CERT =
            Parameter.text("client_cert", "A PEM file on the host with the client's certificate.");
    private static final Parameter<String> CLIENT_KEY =
            Parameter.text("client_key", "Its key, if that is in a file of its own.");
    private static final Parameter<List<String>> UNREDIRECTED_HEADERS = Parameter.of(
            "unredirected_headers",
            "Authorization, Cookie or both: a redirect to another host does not get them. It needs curl.",
            "a list of Authorization and Cookie, the only headers that can be held back",
            value -> Parameter.list("", "")
                    .reader()
                    .apply(value)
                    .filter(names -> names.stream().allMatch(name -> name.matches("(?i)authorization|cookie"))));

    /** Less the user and the timeout, whose aliases and default differ between the modules. */
    static final List<Parameter<?>> PARAMETERS = List.of(
            URL,
            URL_PASSWORD,
            FORCE_BASIC_AUTH,
            USE_NETRC,
            HEADERS,
            UNREDIRECTED_HEADERS,
            HTTP_AGENT,
            DECOMPRESS,
            VALIDATE_CERTS,
            USE_PROXY,
            CLIENT_CERT,
            CLIENT_KEY);

    static Parameter<Long> timeout(long seconds) {
        return Parameter.of(
                        "timeout",
                        "Give up after so many seconds without data.",
                        "a whole number above 0",
                        value -> Values.asLong(value).filter(number -> number > 0))
                .orElse(seconds);
    }

    static WebOptions of(Arguments arguments, Parameter<Long> timeout, Host host) {
        Function<Parameter<String>, Optional<HostPath>> path = parameter ->
                arguments.find(parameter).filter(text -> !text.isEmpty()).map(text -> HostPath.written(text, host));
        return new WebOptions(
                arguments.get(timeout),
                arguments.get(VALIDATE_CERTS),
                arguments.get(USE_PROXY),
                arguments.get(USE_NETRC),
                arguments.get(FORCE_BASIC_AUTH),
                !arguments.find(UNREDIRECTED_HEADERS).orElse(List.of()).isEmpty(),
                path.apply(CLIENT_CERT),
                path.apply(CLIENT_KEY),
                path.apply(CA_PATH),
                path.apply(UNIX_SOCKET));
    }

    boolean needCurl() {
        return loginStaysWithHost || socket.isPresent();
    }

    private static Optional<Map<String, String>> headers(Value value) {
        if (!(value instanceof Value.Dict mapping)) return Optional.empty();
        Map<String, String> headers = new LinkedHashMap<>();
        mapping.fields()
                .forEach((name, text) -> headers.put(name, PythonText.str(text).strip()));
        boolean valid = headers.entrySet().stream()
                .allMatch(header -> header.getKey().matches("[\\w!#$%&'*+.^`|~-]+")
                        && header.getValue().matches("[^\\r\\n\\x00]*"));
        return valid ? Optional.of(headers) : Optional.empty();
    }
}
