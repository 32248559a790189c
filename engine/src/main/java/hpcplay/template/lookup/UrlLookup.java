package hpcplay.template.lookup;

import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Problem;
import hpcplay.value.LosslessText;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Seq;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLHandshakeException;

/** The {@code url} lookup: what the machine that runs hpcplay gets for a URL. It runs in a dry run too. */
final class UrlLookup {
    private static final String OPTIONS = "split_lines validate_certs ca_path use_proxy username password"
            + " force_basic_auth headers unredirected_headers http_agent force timeout follow_redirects";
    private static final int MAX_REQUESTS = 11;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final Call call;
    private final Settings settings;
    private final URI first;

    private UrlLookup(Call call, String url) {
        this.call = call;
        this.settings = new Settings(call, "", OPTIONS);
        this.first = parse(url);
    }

    static void addTo(Library lookups) {
        lookups.add(
                "url",
                OPTIONS,
                call -> call.items().stream()
                        .flatMap(url -> new UrlLookup(call, call.text(url)).parts())
                        .toList());
    }

    private Stream<String> parts() {
        String text =
                LosslessText.decode("file".equals(first.getScheme()) ? FileLookups.bytes(Path.of(first)) : download());
        return settings.flag("split_lines", true) ? text.lines() : Stream.of(text);
    }

    private byte[] download() {
        URI url = first;
        boolean logIn = settings.flag("force_basic_auth");
        for (int requests = 0; requests < MAX_REQUESTS; requests++) {
            try {
                HttpURLConnection connection = open(url, logIn);
                try {
                    int status = connection.getResponseCode();
                    String location = connection.getHeaderField("Location");
                    if (status / 100 == 2) return body(connection);
                    if (status == HttpURLConnection.HTTP_UNAUTHORIZED
                            && !logIn
                            && credentials().isPresent()) {
                        logIn = true;
                    } else if (REDIRECTS.contains(status) && location != null && followsRedirects()) {
                        url = parse(url.toString().replaceFirst("^(\\w+://[^/?#]*)$", "$1/"))
                                .resolve(parse(location));
                    } else {
                        throw new Problem(shown(url) + " answered with status " + status);
                    }
                } finally {
                    connection.disconnect();
                }
            } catch (IOException e) {
                throw new Problem("cannot get " + shown(url) + ": " + reason(e));
            }
        }
        throw new Problem(shown(first) + " redirects more than " + (MAX_REQUESTS - 1) + " times");
    }

    private HttpURLConnection open(URI url, boolean logIn) throws IOException {
        if (!"http".equalsIgnoreCase(url.getScheme()) && !"https".equalsIgnoreCase(url.getScheme()))
            throw new Problem("'" + shown(url) + "' does not start with http:// or https://");
        URL target = url.toURL();
        if (target.getHost().isEmpty()) throw new Problem("'" + shown(url) + "' names no host");
        Proxy proxy = settings.flag("use_proxy", true) ? Proxies.choose(target, System.getenv()) : Proxy.NO_PROXY;
        HttpURLConnection connection = (HttpURLConnection) target.openConnection(proxy);
        if (connection instanceof HttpsURLConnection secure) {
            if (!settings.flag("validate_certs", true)) Trust.anyone(secure);
            else settings.get("ca_path").ifPresent(file -> Trust.only(Path.of(file), secure));
        }
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(timeoutMillis());
        connection.setReadTimeout(timeoutMillis());
        headers(url, logIn).forEach(connection::setRequestProperty);
        return connection;
    }

    /** Credentials go only to the server that the user named. */
    private Map<String, String> headers(URI url, boolean logIn) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.put("Accept", "*/*");
        headers.put("User-Agent", settings.get("http_agent").orElse("ansible-httpget"));
        if (settings.flag("force")) headers.put("Cache-Control", "no-cache");
        if (logIn) {
            credentials()
                    .ifPresent(pair -> headers.put(
                            "Authorization", "Basic " + Base64.getEncoder().encodeToString(LosslessText.encode(pair))));
        }
        call.entries(call.option("headers").orElse(Dict.EMPTY)).forEach((name, value) -> {
            if (!call.str(value).matches("[^\\r\\n]*"))
                throw new Problem("the header " + call.str(name) + " has a line end in it");
            headers.put(call.str(name), call.str(value));
        });
        if (!url.equals(first)) {
            call.oneOrMany(call.option("unredirected_headers").orElse(Seq.EMPTY))
                    .forEach(name -> headers.remove(call.str(name)));
        }
        if (!server(url).equalsIgnoreCase(server(first)))
            List.of("Authorization", "Cookie").forEach(headers::remove);
        return headers;
    }

    private Optional<String> credentials() {
        return settings.get("username")
                .map(name -> name + ":" + settings.get("password").orElse(""))
                .or(() -> Optional.ofNullable(first.getUserInfo()));
    }

    private boolean followsRedirects() {
        return switch (settings.get("follow_redirects").orElse("all").toLowerCase(Locale.ROOT)) {
            case "all", "safe", "urllib2", "yes", "true" -> true;
            case "none", "no", "false" -> false;
            default -> throw new Problem("follow_redirects must be all, safe, urllib2 or none");
        };
    }

    private int timeoutMillis() {
        String seconds = settings.get("timeout").orElse("10");
        if (!seconds.matches("\\d{1,6}(\\.\\d+)?")) throw new Problem("timeout must be a number of seconds");
        return Math.max(1, (int) (Double.parseDouble(seconds) * 1000));
    }

    private static byte[] body(HttpURLConnection connection) throws IOException {
        Limits.characters((double) connection.getContentLengthLong());
        try (InputStream input = connection.getInputStream()) {
            byte[] bytes = input.readNBytes(Limits.MAX_CHARACTERS + 1);
            if (Limits.characters(bytes.length) < connection.getContentLengthLong())
                throw new IOException("the answer was cut short");
            return bytes;
        }
    }

    private static URI parse(String url) {
        try {
            return new URI(url.strip());
        } catch (URISyntaxException e) {
            throw new Problem("the URL is not valid: " + e.getReason());
        }
    }

    private static String reason(IOException failure) {
        if (failure instanceof UnknownHostException) return "the host's name is unknown";
        if (failure instanceof SocketTimeoutException) return "no answer in time; 'timeout' sets how long to wait";
        if (failure instanceof SSLHandshakeException && failure.getCause() instanceof CertificateException)
            return "the server's certificate is not trusted for this name; 'ca_path' names the authority's";
        return String.valueOf(failure.getMessage());
    }

    private static String server(URI url) {
        return url.getScheme() + "://" + String.valueOf(url.getRawAuthority()).replaceFirst(".*@", "");
    }

    /** Without the login and the query, either of which may hold a secret. */
    private static String shown(URI url) {
        return url.toString().replaceFirst("//[^/]*@", "//").replaceFirst("\\?.*", "");
    }
}
