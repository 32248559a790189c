package hpcplay.module.transfer;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Outcome;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.file.Draft;
import hpcplay.module.file.FileParameters;
import hpcplay.module.file.FileWriter;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Has the host make a web request. Even a GET may do something, so it is a command, which a dry run leaves out. */
public final class UriModule implements TaskModule {
    private static final List<String> READING = List.of("GET", "HEAD");
    private static final List<String> WITH_BODY = List.of("POST", "PUT", "PATCH");

    private static final Parameter<String> METHOD = Parameter.of(
                    "method",
                    "The request's method.",
                    "one word, such as GET or POST",
                    value -> Optional.of(PythonText.str(value).toUpperCase(Locale.ROOT))
                            .filter(word -> word.matches("[A-Z]+")))
            .orElse("GET");
    private static final Parameter<List<Integer>> STATUS_CODE = Parameter.of(
                    "status_code",
                    "The statuses that count as success; -1 stands for no response.",
                    "a list of statuses, such as [200, 201]",
                    value -> Parameter.list("", "")
                            .reader()
                            .apply(value)
                            .filter(codes -> codes.stream().allMatch(code -> code.matches("-1|\\d{3}")))
                            .map(codes -> codes.stream().map(Integer::valueOf).toList()))
            .orElse(List.of(WebResponse.OK));
    private static final Parameter<String> FOLLOW_REDIRECTS = Parameter.choice(
                    "follow_redirects",
                    Map.of(
                            "all", "all", "yes", "all", "none", "none", "no", "none", "safe", "safe", "urllib2",
                            "urllib2"),
                    "For which methods a redirect is followed: safe is GET and HEAD, and urllib2 adds POST.")
            .orElse("safe");
    private static final Parameter<Boolean> RETURN_CONTENT = Parameter.bool(
                    "return_content", "Return the body as 'content'. JSON is always returned, as 'json'.")
            .orElse(false);
    private static final Parameter<String> DEST =
            Parameter.text("dest", "A file, or a directory, to write the body to.");
    private static final Parameter<Boolean> FORCE = Parameter.bool(
                    "force", "Ask for a fresh answer, however new the file at 'dest' is.")
            .orElse(false);
    private static final Parameter<String> CREATES = Parameter.text("creates", "Make no request if this path exists.");
    private static final Parameter<String> REMOVES =
            Parameter.text("removes", "Make the request only if this path exists.");
    private static final Parameter<Long> TIMEOUT = WebOptions.timeout(30);

    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "uri",
                    "Make a web request from the host.",
                    METHOD,
                    STATUS_CODE,
                    FOLLOW_REDIRECTS,
                    RETURN_CONTENT,
                    DEST,
                    FORCE,
                    CREATES,
                    REMOVES,
                    TIMEOUT,
                    WebOptions.URL_USERNAME.aliases("user"),
                    WebOptions.CA_PATH,
                    WebOptions.UNIX_SOCKET)
            .plus(WebOptions.PARAMETERS)
            .plus(RequestBody.PARAMETERS)
            .plus(FileParameters.ATTRIBUTES)
            .atMostOneOf(RequestBody.BODY, RequestBody.SRC);

    // The exit status tells a stored script whether to try again.
    private static final String SCRIPT = """
            { said=$({} 2>&1 >&3); } 3>&1
            printf '%s\\nexit %s\\n' "$said" $? >&2
            status=$(printf '%s\\n' "$said" | sed -n 's|^  HTTP/[0-9.]* \\([0-9]*\\).*|\\1|p' | tail -n 1)
            printf '%s\\n' {} | grep -qxe "${status:--1}\"""";

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        Optional<HostPath> creates = path(arguments, CREATES, host);
        if (creates.filter(path -> look(path, host).exists()).isPresent()) return notMade(creates.get(), "exists");
        Optional<HostPath> removes = path(arguments, REMOVES, host);
        if (removes.filter(path -> !look(path, host).exists()).isPresent())
            return notMade(removes.get(), "does not exist");

        WebRequest request = request(arguments, context);
        WebClient client = WebClient.choose(request.options(), false, context);
        Shell script = Shell.script(
                SCRIPT, client.request(request, arguments.get(WebOptions.DECOMPRESS)), arguments.get(STATUS_CODE));
        String shown = arguments.isSecret(WebOptions.URL)
                ? Value.Secret.MASK
                : request.address().toString();
        Command command = Command.of(Command.Kind.ARBITRARY, script)
                .fed(request.input())
                .described("command", request.method() + " " + shown);
        Optional<Shell> done = Stream.concat(
                        creates.map(path -> Shell.script("[ -e {} ]", path)).stream(),
                        removes.map(path -> Shell.script("[ ! -e {} ]", path)).stream())
                .reduce((one, other) -> Shell.script("{} || {}", one, other));
        return new Step.Apply(
                List.of(done.map(command::doneIf).orElse(command)),
                outcomes -> outcomes.get(0) instanceof Outcome.Applied applied
                        ? judge(applied, client, request, arguments, host)
                        : predicted(arguments, host));
    }

    private static WebRequest request(Arguments arguments, Context context) {
        Host host = context.host();
        String method = arguments.get(METHOD);
        RequestBody body = RequestBody.of(arguments, context);
        boolean follows = switch (arguments.get(FOLLOW_REDIRECTS)) {
            case "all" -> true;
            case "none" -> false;
            case "urllib2" -> READING.contains(method) || method.equals("POST");
            default -> READING.contains(method);
        };
        // Some servers insist on a length.
        Optional<Content> content =
                body.content().or(() -> Optional.of(Content.of("")).filter(empty -> WITH_BODY.contains(method)));
        WebAddress address = WebAddress.of(arguments.get(WebOptions.URL), "url", List.of("http", "https"));
        WebRequest bare = WebRequest.of(address, arguments, WebOptions.of(arguments, TIMEOUT, host))
                .sending(method, content, follows);
        WebRequest request =
                body.type().map(type -> bare.withDefault("Content-Type", type)).orElse(bare);
        if (arguments.get(FORCE)) return request.uncached();
        return path(arguments, DEST, host)
                .map(dest -> look(dest, host))
                .filter(dest -> dest.is(Kind.FILE))
                .map(dest -> request.ifNewerThan(dest.existing()))
                .orElse(request);
    }

    private static Step judge(
            Outcome.Applied applied, WebClient client, WebRequest request, Arguments arguments, Host host) {
        if (applied.reply().cut()) throw new HostFailure("the response is too large; download it with 'get_url'");
        WebResponse response = client.response(applied.reply(), request, false);
        // For HEAD, curl prints the headers where the body would be.
        boolean empty = request.method().equals("HEAD") || response.status() == WebResponse.NONE;
        Content body = Content.of(empty ? new byte[0] : applied.reply().stdoutBytes());
        Result result = new ResponseFields(response, body, !arguments.secrets().isEmpty())
                .result(request.address(), arguments.get(RETURN_CONTENT))
                .with("elapsed", applied.seconds());
        if (!arguments.get(STATUS_CODE).contains(response.status())) {
            String message = "Status code was %d and not %s: %s"
                    .formatted(response.status(), arguments.get(STATUS_CODE), response.message());
            return Step.done(result.failed(true).with("msg", message));
        }
        Optional<HostPath> dest = path(arguments, DEST, host)
                .map(path -> look(path, host).is(Kind.DIRECTORY) ? path.resolve(response.fileName()) : path);
        if (dest.isEmpty() || response.status() == WebResponse.NONE) return Step.done(result);
        Result placed = result.with("path", dest.get().toString());
        return response.status() == WebResponse.NOT_MODIFIED
                ? Step.done(placed)
                : write(dest.get(), body, placed, arguments, host);
    }

    private static Step predicted(Arguments arguments, Host host) {
        Result result = Result.unknown("the response").with("skipped", true);
        Optional<HostPath> dest = path(arguments, DEST, host);
        return dest.filter(path -> !look(path, host).is(Kind.DIRECTORY))
                .map(path -> write(path, Content.unknown("(known after apply)\n"), result, arguments, host))
                .orElseGet(() -> Step.done(result.changed(dest.isPresent())));
    }

    private static Step write(HostPath dest, Content content, Result result, Arguments arguments, Host host) {
        Draft draft = new Draft(host);
        new FileWriter(draft, arguments)
                .converge(draft.observe(PathQuery.checksum(dest)), content, FileParameters.attributes(arguments));
        return draft.finish(result);
    }

    private static Step notMade(HostPath path, String reason) {
        return Step.done(Result.ok().with("stdout", "skipped, since '" + path + "' " + reason));
    }

    private static Optional<HostPath> path(Arguments arguments, Parameter<String> parameter, Host host) {
        return arguments.find(parameter).map(text -> HostPath.written(text, host));
    }

    private static PathState look(HostPath path, Host host) {
        return host.observe(PathQuery.status(path)).followed();
    }
}
