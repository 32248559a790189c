package hpcplay.module.transfer;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.Scratch;
import hpcplay.module.api.Context;
import hpcplay.module.api.TaskEnvironment;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A program that makes requests on the host. Each is wrapped to behave alike: it reads {@link WebRequest#input}, prints
 * the body, and writes the responses' headers to standard error, indented by two spaces.
 */
enum WebClient {
    CURL,
    WGET,
    /** All that a bare Debian host has. It sends no headers, and takes its URL on the command line. */
    APT;

    // The programs read only the lower-case names of the proxy variables.
    private static final String PREPARE = """
            # read_request: enters a private folder, and splits standard input into $url and the files headers and body.
            read_request() {
              path=${TMPDIR:-/tmp}
              cd -P -- "$path" || exit
              enter_scratch
              folder=$PWD
              IFS= read -r url
              while IFS= read -r line && [ -n "$line" ]; do printf '%s\\n' "$line"; done >headers
              cat >body || exit
              export LC_ALL=C http_proxy="${http_proxy:-${HTTP_PROXY-}}" https_proxy="${https_proxy:-${HTTPS_PROXY-}}"
              export no_proxy="${no_proxy:-${NO_PROXY-}}"
            }""";
    private static final String BY_CURL = """
            request_by_curl() (
              read_request
              printf 'url = "%s"\\n' "$url" | curl --disable --config - --globoff --silent --show-error \\
                --header @headers --cookie /dev/null --dump-header answer "$@"
              status=$?
              [ ! -e answer ] || sed 's/^/  /' answer >&2
              exit "$status"
            )""";
    private static final String BY_WGET = """
            request_by_wget() (
              read_request
              sed 's/^/header = /' headers >settings
              printf '%s\\n' "$url" | wget --config=settings --input-file=- --output-document=- --no-verbose \\
                --server-response --no-hsts --tries=1 "$@"
            )""";
    // The helper tells a status only in its complaint, and gives the file the time that the server has for it.
    private static final String BY_APT = """
            # request_by_apt SINCE OPTION...
            request_by_apt() (
              read_request
              since=$1
              shift
              if ! said=$(/usr/lib/apt/apt-helper -qq -o APT::Sandbox::User=root -o Acquire::Retries=0 \\
                -o Acquire::http::Proxy= -o Acquire::https::Proxy= "$@" download-file "$url" "$folder/file" 2>&1); then
                printf '%s\\n' "$said" | sed -nE 's|^E: Failed to fetch [^ ]* +([0-9]{3}) +([^[]*).*|  HTTP/1.1 \\1 \\2|p' |
                  grep . >&2 && exit 8
                printf '%s\\n' "$said" | sed -n 's/^E: Failed to fetch [^ ]* *//p' >&2
                exit 1
              fi
              if [ "$(stat -c %Y file)" -le "$since" ]; then
                echo '  HTTP/1.1 304 Not Modified' >&2
                exit
              fi
              printf '  HTTP/1.1 200 OK\\n  Content-Length: %s\\n' "$(stat -c %s file)" >&2
              cat file
            )""";

    private static final Pattern EXIT = Pattern.compile("(?s)(.*)\\nexit (\\d+)\\n");
    // wget fails on an error status, although the response is whole.
    private static final int REFUSED_LOGIN = 6;
    private static final int REFUSED_REQUEST = 8;

    private record Best() implements Observation<Optional<WebClient>> {
        @Override
        public Shell script() {
            return Shell.script("""
                    if command -v curl >/dev/null; then echo CURL
                    elif wget --version 2>/dev/null | grep -q '^GNU Wget 1'; then echo WGET
                    elif [ -x /usr/lib/apt/apt-helper ]; then echo APT
                    fi""");
        }

        @Override
        public Optional<WebClient> parse(Reply reply) {
            return reply.stdout().lines().findFirst().map(WebClient::valueOf);
        }
    }

    /** The best that the host has. Only a plain download, of a URL that is no secret, may fall to apt. */
    static WebClient choose(WebOptions options, boolean plain, Context context) {
        Optional<WebClient> best = new TaskEnvironment(context).observe(new Best());
        if (options.needCurl() && !best.equals(Optional.of(CURL))) {
            throw HostFailure.missing(
                    "'unix_socket' and 'unredirected_headers' need curl on the host; install it first");
        }
        return best.filter(client -> plain || client != APT)
                .orElseThrow(
                        () -> HostFailure.missing("this request needs curl or wget on the host; install one first"));
    }

    /** The body of an error is printed too. */
    Shell request(WebRequest request, boolean gunzip) {
        return switch (this) {
            case CURL -> curl(request).flag("--compressed", gunzip);
            case WGET -> wget(request).flag("--compression=gzip", gunzip).arg("--content-on-error");
            case APT -> apt(request);
        };
    }

    /** As {@link #request}, but it fails unless the body is what was asked for. */
    Shell download(WebRequest request, boolean gunzip) {
        return request(request, gunzip).flag("--fail", this == CURL);
    }

    /** Reads the reply to a request whose standard error was ended with the line "exit STATUS". */
    WebResponse response(Reply reply, WebRequest request, boolean brokenOff) {
        Matcher said = EXIT.matcher(reply.stderr());
        if (!said.matches())
            throw new HostFailure("cannot make the request: " + reply.stderr().strip());
        int status = Integer.parseInt(said.group(2));
        boolean refused = this != CURL
                && (status == REFUSED_LOGIN || status == REFUSED_REQUEST)
                && said.group(1).contains("  HTTP/");
        return WebResponse.parse(said.group(1), status == 0 || refused || brokenOff, request.address());
    }

    private static Shell curl(WebRequest request) {
        WebOptions options = request.options();
        String method = request.method();
        boolean sends = request.body().isPresent();
        // A method that curl chooses by itself turns into GET at a redirect, as it should.
        boolean implied = method.equals("HEAD") || method.equals(sends ? "POST" : "GET");
        return Scratch.entering(Shell.of("request_by_curl"))
                .using(PREPARE, BY_CURL)
                .args(List.of("--connect-timeout", options.timeout(), "--speed-time", options.timeout()))
                .flag("--location", request.follows())
                .flag("--head", method.equals("HEAD"))
                .option("--request", Optional.of(method).filter(name -> !implied))
                .option("--data-binary", request.body().map(body -> "@body"))
                .flag("--anyauth", request.address().credentials().isPresent() && !options.eagerLogin())
                .flag(
                        "--netrc-optional",
                        options.netrc() && request.address().credentials().isEmpty())
                .flag("--insecure", !options.validated())
                .option("--noproxy", Optional.of("*").filter(all -> !options.proxied()))
                .option(
                        "--cert",
                        options.certificate().map(path -> path.toString().replace(":", "\\:")))
                .option("--key", options.key())
                .option("--cacert", options.authorities())
                .option("--unix-socket", options.socket());
    }

    private static Shell wget(WebRequest request) {
        WebOptions options = request.options();
        return Scratch.entering(Shell.of("request_by_wget", "--timeout=" + options.timeout()))
                .using(PREPARE, BY_WGET)
                .flag("--max-redirect=0", !request.follows())
                .flag(
                        "--method=" + request.method(),
                        !request.method().equals("GET") || request.body().isPresent())
                .flag("--body-file=body", request.body().isPresent())
                .flag("--auth-no-challenge", options.eagerLogin())
                .flag("--no-netrc", !options.netrc())
                .flag("--no-check-certificate", !options.validated())
                .flag("--no-proxy", !options.proxied())
                .option("--certificate", options.certificate())
                .option("--private-key", options.key())
                .option("--ca-certificate", options.authorities());
    }

    private static Shell apt(WebRequest request) {
        WebOptions options = request.options();
        List<String> settings = new ArrayList<>(List.of("http::Timeout=" + options.timeout()));
        if (!options.validated()) settings.addAll(List.of("https::Verify-Peer=false", "https::Verify-Host=false"));
        if (!options.proxied()) settings.addAll(List.of("http::Proxy=DIRECT", "https::Proxy=DIRECT"));
        options.certificate().ifPresent(path -> settings.add("https::SslCert=" + path));
        options.key().ifPresent(path -> settings.add("https::SslKey=" + path));
        return Scratch.entering(Shell.of("request_by_apt"))
                .using(PREPARE, BY_APT)
                .arg(request.since().orElse(-1L))
                .args(settings.stream().map(setting -> "-oAcquire::" + setting).toList());
    }
}
