package hpcplay.module.transfer;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Outcome;
import hpcplay.host.file.Algorithm;
import hpcplay.host.file.Content;
import hpcplay.host.file.Digest;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskEnvironment;
import hpcplay.module.file.Draft;
import hpcplay.module.file.FileFields;
import hpcplay.module.file.FileParameters;
import hpcplay.module.file.FileWriter;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One {@code get_url} task: whether the host has the file already, and if not, how it gets there. */
final class DownloadPlan {
    private static final List<String> SCHEMES = List.of("http", "https", "ftp", "file");

    private final Arguments arguments;
    private final Context context;
    private final Host host;
    private final WebAddress address;
    private final WebOptions options;
    private final Optional<Checksum> checksum;

    DownloadPlan(Arguments arguments, Context context) {
        this.arguments = arguments;
        this.context = context;
        host = context.host();
        address = WebAddress.of(arguments.get(WebOptions.URL), "url", SCHEMES);
        options = WebOptions.of(arguments, GetUrlModule.TIMEOUT, host);
        checksum = arguments
                .find(GetUrlModule.CHECKSUM)
                .filter(text -> !text.isEmpty())
                .map(text -> Checksum.of(text, address.fileName(), this::textAt));
    }

    Step plan() {
        HostPath dest = HostPath.written(arguments.get(GetUrlModule.DEST), host);
        PathState found = host.observe(PathQuery.status(dest)).followed();
        boolean directory = found.is(Kind.DIRECTORY);
        if (!directory && arguments.get(GetUrlModule.DEST).endsWith("/"))
            throw HostFailure.missing("the directory " + dest + " does not exist; make it first, with 'file'");
        if (hasChecksum(dest)) return keep(dest, unread(Result.ok().with("msg", "file already exists")));
        if (address.scheme().equals("file")) return copy(directory ? dest.resolve(address.fileName()) : dest);

        WebRequest request = WebRequest.of(address, arguments, options);
        if (arguments.get(GetUrlModule.FORCE) || (found.is(Kind.FILE) && checksum.isPresent())) {
            request = request.uncached();
        } else if (found.is(Kind.FILE)) {
            request = request.ifNewerThan(found.existing());
        }
        WebResponse response = ask(request, false, WebProbe.Reading.GLANCE).response();
        if (response.status() == WebResponse.NOT_MODIFIED && found.is(Kind.FILE))
            return Step.done(about(dest, host, answered(response)));
        if (response.status() != WebResponse.OK) return refused(dest, response);
        return fetch(directory ? dest.resolve(response.fileName()) : dest, response);
    }

    private Step fetch(HostPath dest, WebResponse response) {
        if (hasChecksum(dest)) return keep(dest, unread(answered(response)));
        WebRequest plain = WebRequest.of(address, arguments, options);
        WebRequest request = arguments.get(GetUrlModule.FORCE) || checksum.isPresent() ? plain.uncached() : plain;
        boolean gunzip = response.gzipped() && arguments.get(WebOptions.DECOMPRESS);
        Optional<String> old = sha1(dest);
        Result result = answered(response).with("checksum_dest", old.orElse(null));
        if (old.isPresent() && checksum.isEmpty()) {
            WebProbe.Answer whole = ask(request, gunzip, WebProbe.Reading.SHA1);
            if (whole.response().status() != WebResponse.OK) return refused(dest, whole.response());
            if (whole.output().equals(old.get()))
                return keep(dest, result.with("checksum_src", old.get()).with("md5sum", md5(dest)));
        }
        // Planned first, so that a missing directory or owner is found before the download.
        Step foreseen = put(dest, Content.unknown("(known after apply)\n"), result.with("md5sum", Value.UNKNOWN));
        StagedDownload staged = StagedDownload.in(waitingRoom(), dest);
        Command download = staged.command(client(request).download(request, gunzip), request.input(), checksum)
                .described("download of " + dest, "from " + shownUrl());
        return new Step.Apply(List.of(guarded(download, dest)), outcomes -> {
            if (!(outcomes.get(0) instanceof Outcome.Applied applied)) return foreseen;
            Content content = staged.content(host);
            Result timed = result.with("elapsed", applied.seconds()).with("md5sum", md5(staged.file()));
            if (!content.checksum().equals(old)) return put(dest, content, timed);
            Command discard = Command.of(Command.Kind.BOUNDED, staged.removal());
            return new Step.Apply(List.of(discard), removed -> keep(dest, timed));
        });
    }

    private Command guarded(Command download, HostPath dest) {
        if (!host.observe(PathQuery.status(dest)).exists())
            return download.doneIf(Shell.of("test", "-e").arg(dest));
        return checksum.map(sum -> download.doneIf(Shell.script("[ \"$({})\" = {} ]", sum.sumOf(dest), sum.digits())))
                .or(() -> host.observe(PathQuery.checksum(dest))
                        .followed()
                        .content()
                        .filter(old -> !old.secret() && arguments.secrets().isEmpty())
                        .flatMap(Content::checksum)
                        .map(old -> download.doneIf(Shell.script("[ \"$(sha1sum <{})\" != {} ]", dest, old + "  -"))))
                .orElse(download);
    }

    private Step copy(HostPath dest) {
        HostPath source = HostPath.of(address.location().getPath());
        Content content = host.observe(PathQuery.checksum(source)).followed().readable();
        if (content.known() && checksum.isPresent() && !hasChecksum(source))
            throw new HostFailure("the checksum of " + source + " did not match "
                    + checksum.get().digits());
        Result result = Result.ok()
                .with("msg", "OK (" + content.size() + " bytes)")
                .with("status_code", null)
                .with("checksum_dest", sha1(dest).orElse(null))
                .with("md5sum", content.derived(host.observe(new Digest(source, Algorithm.MD5))));
        return put(dest, content, result);
    }

    private Step put(HostPath dest, Content content, Result result) {
        Draft draft = new Draft(host);
        PathState state = draft.observe(PathQuery.checksum(dest));
        if (state.followed().content().filter(content::sameAs).isPresent()) state = state.followed();
        Optional<HostPath> backup =
                new FileWriter(draft, arguments).converge(state, content, FileParameters.attributes(arguments));
        Result written = about(dest, draft, result.with("checksum_src", content.derived(content.checksum())))
                .with("size", content.known() ? content.size() : Value.UNKNOWN);
        return draft.finish(
                backup.map(file -> written.with("backup_file", file.toString())).orElse(written));
    }

    private Step keep(HostPath dest, Result result) {
        Draft draft = new Draft(host);
        draft.adjust(draft.observe(PathQuery.status(dest)).followed(), FileParameters.attributes(arguments));
        return draft.finish(about(dest, draft, result));
    }

    private Step refused(HostPath dest, WebResponse response) {
        Result result = Result.failure(response.message());
        if (response.status() != WebResponse.NONE) {
            result = Result.failure("Request failed: " + response.message())
                    .with("status_code", response.status())
                    .with("response", response.message());
        }
        return Step.done(about(dest, host, result).directing(new Directive.Missing("what is at the URL")));
    }

    private static Result answered(WebResponse response) {
        return Result.ok().with("msg", response.message()).with("status_code", response.status());
    }

    private static Result unread(Result result) {
        return result.with("checksum_src", null).with("checksum_dest", null);
    }

    /** The result, with the fields that every outcome has. */
    private Result about(HostPath dest, Host picture, Result particular) {
        Value url = Value.of(arguments.get(WebOptions.URL));
        PathState file = picture.observe(PathQuery.status(dest)).followed();
        Result result = FileFields.summary(file)
                .with("dest", dest.toString())
                .with("url", address.credentials().isPresent() ? Values.secret(url) : url)
                .with("elapsed", 0);
        for (Map.Entry<String, Value> field : particular.value().fields().entrySet())
            result = result.with(field.getKey(), field.getValue());
        // A short secret could be guessed from its checksum.
        boolean secret = !arguments.secrets().isEmpty()
                || file.status().filter(status -> status.mode().ownerOnly()).isPresent();
        return result.map(
                (name, value) -> secret && name.matches("checksum_.*|md5sum") ? Values.secret(value) : value,
                directive -> directive);
    }

    private boolean hasChecksum(HostPath file) {
        return checksum.isPresent()
                && host.observe(PathQuery.status(file)).followed().is(Kind.FILE)
                && checksum.get().fits(file, host);
    }

    private Optional<String> sha1(HostPath file) {
        return host.observe(PathQuery.checksum(file)).followed().content().flatMap(Content::checksum);
    }

    private String md5(HostPath file) {
        return host.observe(new Digest(file, Algorithm.MD5)).orElseThrow();
    }

    private HostPath waitingRoom() {
        HostPath folder = HostPath.written(arguments.get(GetUrlModule.TMP_DEST), host);
        if (host.observe(PathQuery.status(folder)).followed().is(Kind.DIRECTORY)) return folder;
        throw HostFailure.missing("there is no directory " + folder + " to download into; set 'tmp_dest' to one");
    }

    private String shownUrl() {
        return arguments.isSecret(WebOptions.URL) ? Value.Secret.MASK : address.toString();
    }

    private String textAt(String url) {
        WebAddress list = WebAddress.of(url, "checksum", SCHEMES);
        if (list.scheme().equals("file")) {
            HostPath file = HostPath.of(list.location().getPath());
            return host.observe(PathQuery.content(file)).followed().readable().text();
        }
        WebProbe.Answer answer = ask(WebRequest.of(list, arguments, options), false, WebProbe.Reading.TEXT);
        if (answer.response().status() == WebResponse.OK) return answer.output();
        throw HostFailure.missing(
                "cannot get the list of checksums: " + answer.response().message());
    }

    private WebProbe.Answer ask(WebRequest request, boolean gunzip, WebProbe.Reading reading) {
        WebProbe probe = new WebProbe(client(request), request, gunzip, reading);
        return new TaskEnvironment(context).observe(probe);
    }

    private WebClient client(WebRequest request) {
        boolean plain = request.address().credentials().isEmpty()
                && request.address().scheme().startsWith("http")
                && arguments.secrets().isEmpty()
                && arguments.marked(WebOptions.HTTP_AGENT).isEmpty()
                && arguments.find(WebOptions.HEADERS).orElse(Map.of()).isEmpty();
        return WebClient.choose(options, plain, context);
    }
}
