package hpcplay.module.container;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.Algorithm;
import hpcplay.host.file.Digest;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** A task's {@code path} and {@code build}: how its image is built. */
record ImageBuild(Optional<HostPath> context, Arguments options, Host host) {
    private static final Parameter<String> FILE = Parameter.text("file", "The Containerfile's path.");
    private static final Parameter<String> TEXT = Parameter.text("container_file", "The Containerfile's text.");
    private static final Parameter<String> FORMAT =
            Parameter.oneOf("format", "The image's format.", "oci", "docker").orElse("oci");
    private static final Parameter<Boolean> CACHE =
            Parameter.bool("cache", "Use earlier layers.").orElse(true);
    private static final Parameter<Boolean> RM =
            Parameter.bool("rm", "Remove the build's containers.").orElse(true);
    private static final Parameter<Boolean> FORCE_RM =
            Parameter.bool("force_rm", "Remove them after a failure too.").orElse(false);
    private static final Parameter<Map<String, Value>> ANNOTATION =
            Options.mapping("annotation", "The image's annotations.").orElse(Map.of());
    private static final Parameter<List<String>> VOLUME =
            Parameter.list("volume", "What to mount for the build.").orElse(List.of());
    private static final Parameter<String> TARGET = Parameter.text("target", "The stage to build.");
    private static final Parameter<List<String>> EXTRA =
            Options.words("extra_args", "Further options of podman build.").orElse(List.of());
    private static final ModuleSpec KEYS = ModuleSpec.of(
                    "build",
                    "How to build it",
                    FILE,
                    TEXT,
                    FORMAT,
                    CACHE,
                    RM,
                    FORCE_RM,
                    ANNOTATION,
                    VOLUME,
                    TARGET,
                    EXTRA)
            .atMostOneOf(FILE, TEXT);

    private static final Parameter<String> PATH = Parameter.text("path", "The folder on the host to build it from.");
    private static final Parameter<Map<String, Value>> BUILD =
            Options.group(KEYS).aliases("build_args", "buildargs");
    static final List<Parameter<?>> PARAMETERS = List.of(PATH, BUILD);

    static ImageBuild of(Arguments arguments, Host host) {
        return new ImageBuild(
                Options.given(arguments, PATH).map(path -> HostPath.written(path, host)),
                Options.within(arguments, BUILD, KEYS),
                host);
    }

    /** The Containerfile's checksum, if it is to be found. */
    Optional<String> recipe() {
        Optional<String> text = Options.given(options, TEXT);
        if (text.isPresent()) return text.map(DigestUtils::sha256Hex);
        Stream<HostPath> usual = context.stream()
                .flatMap(folder -> Stream.of("Containerfile", "Dockerfile").map(folder::resolve));
        return file().map(Stream::of)
                .orElse(usual)
                .filter(path -> host.observe(PathQuery.status(path)).followed().exists())
                .findFirst()
                .map(path -> host.observe(new Digest(path, Algorithm.SHA256))
                        .orElseThrow(() -> HostFailure.missing("cannot read " + path)));
    }

    Command command(Shell start, String image, RegistryAccess access) {
        Optional<String> text = Options.given(options, TEXT);
        Optional<HostPath> folder = context.or(() -> file().map(HostPath::parent));
        if (folder.isEmpty() && text.isEmpty())
            throw new HostFailure("a build needs 'path', or 'file' or 'container_file' under 'build'");
        Shell build = access.options(start)
                .args(List.of("--tag", image, "--format", options.get(FORMAT)))
                .flag("--no-cache", !options.get(CACHE))
                .flag("--rm=false", !options.get(RM))
                .flag("--force-rm", options.get(FORCE_RM))
                .option("--file", text.isPresent() ? Optional.of("-") : file())
                .option("--label", recipe().map(sum -> LocalImage.RECIPE_LABEL + "=" + sum))
                .option("--target", Options.given(options, TARGET))
                .args(options.get(ANNOTATION).entrySet().stream()
                        .map(note -> "--annotation=" + note.getKey() + "=" + PythonText.str(note.getValue()))
                        .toList())
                .args(options.get(VOLUME).stream()
                        .filter(volume -> !volume.isEmpty())
                        .map("--volume="::concat)
                        .toList())
                .args(options.get(EXTRA));
        Shell script = folder.map(build::arg)
                .orElse(Shell.script(
                        "(\nempty=$(mktemp -d) || exit\ntrap 'rmdir \"$empty\"' EXIT\n{} \"$empty\"\n)", build));
        return access.command(script, image, text.orElse(""))
                .described(
                        "image " + image,
                        "build" + folder.map(path -> " from " + path).orElse(""));
    }

    /** As podman does, it looks in the context for a relative path that the working folder lacks. */
    private Optional<HostPath> file() {
        return Options.given(options, FILE).map(written -> {
            HostPath direct = HostPath.written(written, host);
            boolean there = host.observe(PathQuery.status(direct)).exists();
            return there || context.isEmpty() ? direct : context.get().resolve(HostPath.expand(written, host));
        });
    }
}
