package hpcplay.module.transfer;

import hpcplay.host.Difference;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.Algorithm;
import hpcplay.host.file.Content;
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
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;

/** Brings a file from the host to the machine that hpcplay runs on. */
public final class FetchModule implements TaskModule {
    private static final Parameter<String> SRC =
            Parameter.text("src", "The file on the host.").required();
    private static final Parameter<String> DEST = Parameter.text(
                    "dest", "The folder in which it becomes HOST/SRC. A relative one starts at the playbook's.")
            .required();
    private static final Parameter<Boolean> FLAT = Parameter.bool(
                    "flat", "'dest' is the file itself, or, with a last /, the folder that gets it.")
            .orElse(false);
    private static final Parameter<Boolean> FAIL_ON_MISSING = Parameter.bool(
                    "fail_on_missing", "Fail if the file is not there or cannot be read.")
            .orElse(true);
    private static final Parameter<Boolean> VALIDATE_CHECKSUM = Parameter.bool(
                    "validate_checksum", "Fail if the file changes while it is read.")
            .orElse(true);
    private static final ModuleSpec SPEC = ModuleSpec.of(
            "fetch",
            "Copy a file from the host to the control machine.",
            SRC,
            DEST,
            FLAT,
            FAIL_ON_MISSING,
            VALIDATE_CHECKSUM);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        String source = HostPath.expand(arguments.get(SRC), host);
        LocalCopy copy = new LocalCopy(destination(source, arguments, context));
        PathState file = host.observe(PathQuery.checksum(HostPath.written(arguments.get(SRC), host)))
                .followed();
        Result result = Result.ok().with("file", source);
        if (file.content().isEmpty() && !arguments.get(FAIL_ON_MISSING)) {
            String reason = file.exists() ? "cannot be read as a file" : "does not exist";
            return Step.done(result.with("msg", "the remote file " + reason + ", not transferring, ignored"));
        }
        Content content = file.readable();
        Result placed = result.with("dest", copy.path().toString());
        if (copy.holds(content)) return Step.done(withChecksums(placed, content, copy));
        Result changed = placed.changed(true).with("remote_checksum", content.derived(content.checksum()));
        return new Step.Local(
                copy.path(),
                new Difference.Note("control machine", file.path() + " fetched to " + copy.path()),
                () -> {
                    copy.receive(file.path(), content, arguments.get(VALIDATE_CHECKSUM), host);
                    return withChecksums(changed, content, copy);
                },
                changed.with("checksum", content.derived(content.checksum())).with("md5sum", Value.UNKNOWN));
    }

    private static Result withChecksums(Result result, Content source, LocalCopy copy) {
        Content local = Content.of(copy.path());
        return result.with("checksum", source.derived(local.checksum()))
                .with("md5sum", source.derived(local.payload().map(Algorithm.MD5::digest)));
    }

    private static Path destination(String source, Arguments arguments, Context context) {
        String written = arguments.get(DEST);
        if (written.isEmpty() || written.indexOf('\0') >= 0) throw new HostFailure("'dest' must name a file or folder");
        String home = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        Path dest = Path.of(variable("playbook_dir", context))
                .resolve(written.replaceFirst("^(~|\\$HOME)(?=/|$)", Matcher.quoteReplacement(home)))
                .toAbsolutePath()
                .normalize();
        if (arguments.get(FLAT) && !written.endsWith("/")) return dest;
        Path folder =
                arguments.get(FLAT) ? dest : below(dest, variable("inventory_hostname", context), "the host's name");
        Path file =
                below(folder, arguments.get(FLAT) ? source.substring(source.lastIndexOf('/') + 1) : source, "'src'");
        LocalCopy.requireWithin(dest, file);
        return file;
    }

    private static Path below(Path folder, String name, String what) {
        Path path;
        try {
            path = Path.of(folder + "/" + name).normalize();
        } catch (InvalidPathException e) {
            throw new HostFailure(
                    what + " cannot be a file's name on the control machine; give 'flat' and a file as 'dest'");
        }
        if (path.startsWith(folder) && !path.equals(folder)) return path;
        throw new HostFailure(what + " would lead out of " + folder + "; write it without '..' or a last '/'");
    }

    private static String variable(String name, Context context) {
        return PythonText.str(context.templar().evaluate(name, context.origin()));
    }
}
