package hpcplay.module.container;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.source.Json;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.Optional;

/** An image in the account's own store, by its name or id. */
record LocalImage(String podman, String reference) implements Observation<Optional<LocalImage.Found>> {
    /**
     * @param recipe the checksum of the Containerfile that it was built from, if it has that label
     * @param inspection what {@code podman inspect} prints
     * @param listing what {@code podman image ls} prints
     */
    record Found(String digest, String architecture, String recipe, Value inspection, Value listing) {}

    /** Ansible's label too, so that neither builds again what the other has built. */
    static final String RECIPE_LABEL = "containerfile.hash";

    /** Whether the name is that of a file or the like, which podman can pull from but not look up. */
    static boolean hasTransport(String name) {
        return name.matches("(dir|oci):[./].*|(docker-archive|oci-archive|docker-daemon):.*|docker://.*");
    }

    Shell exists() {
        return Shell.of(podman, "image", "exists").operands(reference);
    }

    @Override
    public Shell script() {
        if (hasTransport(reference)) return Shell.script("command -v {} >/dev/null || exit 127", podman);
        return Shell.script(
                """
                {} || case $? in 1) exit 0 ;; 127) exit 127 ;; *) exit 1 ;; esac
                echo [ && {} && echo , && {} && echo ]""",
                exists(),
                Shell.of(podman, "image", "inspect", "--format=json").operands(reference),
                Shell.of(podman, "image", "ls", "--format=json").operands(reference));
    }

    @Override
    public Optional<Found> parse(Reply reply) {
        if (reply.lacksProgram())
            throw HostFailure.missing("the host has no " + podman + "; install the package podman first");
        if (!reply.succeeded()) throw new HostFailure(reply.complaint());
        if (reply.stdout().isBlank()) return Optional.empty();
        if (!(Json.parse(reply.stdout()) instanceof Value.Seq both
                && both.items().get(0) instanceof Value.Seq inspection
                && !inspection.items().isEmpty()
                && inspection.items().get(0) instanceof Value.Dict image))
            throw new HostFailure("cannot make sense of what " + podman + " says of " + reference);
        String recipe =
                image.get("Labels").orElse(Value.NONE) instanceof Value.Dict labels ? text(labels, RECIPE_LABEL) : "";
        return Optional.of(new Found(
                text(image, "Digest"),
                text(image, "Architecture"),
                recipe,
                inspection,
                both.items().get(1)));
    }

    @Override
    public Optional<String> absence(Optional<Found> answer) {
        return answer.isEmpty() ? Optional.of("the image " + reference) : Optional.empty();
    }

    private static String text(Value.Dict fields, String name) {
        return fields.get(name).map(PythonText::str).orElse("");
    }
}
