package hpcplay.module.container;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A task's {@code push} and {@code push_args}: where its image is sent. */
final class ImagePush {
    private static final Parameter<String> DEST =
            Parameter.text("dest", "Where to.").aliases("destination");
    private static final Parameter<String> TRANSPORT = Parameter.oneOf(
            "transport",
            "What kind of place that is.",
            "dir",
            "docker",
            "docker-archive",
            "docker-daemon",
            "oci-archive");
    private static final Parameter<String> FORMAT =
            Parameter.oneOf("format", "The manifest's format.", "oci", "v2s1", "v2s2");
    private static final Parameter<Boolean> COMPRESS =
            Parameter.bool("compress", "Compress the layers in a folder.").orElse(false);
    private static final Parameter<Boolean> UNSIGNED =
            Parameter.bool("remove_signatures", "Leave out its signatures.").orElse(false);
    private static final Parameter<String> SIGN_BY = Parameter.text("sign_by", "The key to sign it with.");
    private static final Parameter<List<String>> EXTRA =
            Options.words("extra_args", "Further options of podman push.").orElse(List.of());
    private static final ModuleSpec KEYS =
            ModuleSpec.of("push_args", "How to push it", DEST, TRANSPORT, FORMAT, COMPRESS, UNSIGNED, SIGN_BY, EXTRA);

    private static final Parameter<Boolean> PUSH =
            Parameter.bool("push", "Push it, on every run.").orElse(false);
    private static final Parameter<Map<String, Value>> PUSH_ARGS = Options.group(KEYS);
    static final List<Parameter<?>> PARAMETERS = List.of(PUSH, PUSH_ARGS);

    private ImagePush() {}

    static Optional<Command> command(Arguments arguments, LocalImage image, RegistryAccess access) {
        Arguments options = Options.within(arguments, PUSH_ARGS, KEYS);
        if (!arguments.get(PUSH)) return Optional.empty();
        String destination = destination(options, image.reference());
        Shell push = access.options(Shell.of(image.podman(), "push"))
                .flag("--compress", options.get(COMPRESS))
                .flag("--remove-signatures", options.get(UNSIGNED))
                .option("--format", options.find(FORMAT))
                .option("--sign-by", Options.given(options, SIGN_BY))
                .args(options.get(EXTRA))
                .operands(image.reference(), destination);
        return Optional.of(access.command(push, destination, "")
                .described("image " + image.reference(), "push to " + destination));
    }

    private static String destination(Arguments options, String image) {
        String place = Options.given(options, DEST).orElse(image);
        String transport = options.find(TRANSPORT).orElse("");
        if (transport.equals("docker-daemon")) return transport + ":" + place + (place.contains(":") ? "" : ":latest");
        if (!place.contains("/")
                && !place.contains("@")
                && !transport.equals("docker")
                && !place.startsWith("docker-daemon:"))
            throw new HostFailure(
                    "cannot push to '" + place + "'; give 'dest' under 'push_args' a registry or a full path");
        if (!transport.isEmpty()) return transport + (transport.equals("docker") ? "://" : ":") + place;
        // REGISTRY/OWNER stands for a place that takes the image under its own name.
        return place.matches("[^:@/]*/[^:@/]+/*") ? place.replaceFirst("/*$", "/") + image : place;
    }
}
