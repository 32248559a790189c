package hpcplay.module.container;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Outcome;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps an image in Podman's store, by a pull or a build, or out of it. */
public final class PodmanImageModule implements TaskModule {
    private enum State {
        PRESENT,
        BUILD,
        ABSENT
    }

    private static final Parameter<String> NAME = Parameter.text(
                    "name", "The image, with or without a tag or digest; to remove one, also its id.")
            .required();
    private static final Parameter<String> TAG =
            Parameter.text("tag", "The tag or digest, if the name has none.").orElse("latest");
    private static final Parameter<State> STATE = Parameter.choice(
                    "state", State.class, "Present pulls it, or builds it if there is a path.")
            .orElse(State.PRESENT);
    private static final Parameter<Boolean> FORCE = Parameter.bool(
                    "force", "Pull or build it although it is there; remove it with its containers.")
            .orElse(false);
    private static final Parameter<Boolean> PULL = Parameter.bool(
                    "pull", "False fails the task if the image would have to be pulled.")
            .orElse(true);
    private static final Parameter<List<String>> PULL_EXTRA =
            Options.words("pull_extra_args", "Further options of podman pull.").orElse(List.of());
    private static final Parameter<String> ARCH = Parameter.text("arch", "The processor that it must be for.");
    private static final Parameter<String> EXECUTABLE =
            Parameter.text("executable", "The program.").orElse("podman");
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "podman_image",
                    "Pulls, builds, pushes and removes Podman's images.",
                    NAME,
                    TAG,
                    STATE,
                    FORCE,
                    PULL,
                    PULL_EXTRA,
                    ARCH,
                    EXECUTABLE)
            .plus(ImageBuild.PARAMETERS)
            .plus(ImagePush.PARAMETERS)
            .plus(RegistryAccess.PARAMETERS);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        LocalImage image = new LocalImage(arguments.get(EXECUTABLE), reference(arguments));
        Request request = new Request(
                arguments, host, image, ImageBuild.of(arguments, host), new RegistryAccess(arguments, host));
        return arguments.get(STATE) == State.ABSENT ? request.remove() : request.keep();
    }

    private static String reference(Arguments arguments) {
        String name = arguments.get(NAME);
        String tag = arguments.get(TAG);
        if (name.isBlank() || tag.isBlank()) throw new HostFailure("an image's 'name' and 'tag' cannot be empty");
        if (LocalImage.hasTransport(name) && arguments.marked(TAG).isEmpty()) return name;
        if (name.matches(".*(@.*|:[^/]+)")) return name;
        return name + (tag.startsWith("sha256:") ? "@" : ":") + tag;
    }

    private static Result result(Object image, List<String> actions, Value stdout) {
        return Result.ok().with("image", image).with("actions", actions).with("stdout", stdout);
    }

    private record Request(Arguments arguments, Host host, LocalImage image, ImageBuild build, RegistryAccess access) {
        Step keep() {
            Optional<LocalImage.Found> held = host.observe(image);
            Optional<LocalImage.Found> fitting = held.filter(found ->
                    Options.given(arguments, ARCH).orElse(found.architecture()).equals(found.architecture()));
            boolean due = fitting.isEmpty() || arguments.get(FORCE) || isOutdated(fitting.get());
            if (due && (builds() || arguments.get(PULL))) return obtain(held, fitting);
            if (fitting.isEmpty())
                throw HostFailure.missing("the host has no image " + image.reference() + ", and 'pull' is false");
            Optional<Command> push = ImagePush.command(arguments, image, access);
            Value shown = push.isPresent()
                    ? fitting.get().inspection()
                    : fitting.get().listing();
            return Step.converge(push.stream().toList(), result(shown, pushing(push), Value.of("")));
        }

        Step remove() {
            String name = arguments.get(NAME);
            boolean byId = host.observe(image).isEmpty() && name.matches("[0-9a-f]{12,64}");
            LocalImage target = byId ? new LocalImage(image.podman(), name) : image;
            if (host.observe(target).isEmpty()) return Step.done(result(Map.of(), List.of(), Value.of("")));
            Shell remove = Shell.of(image.podman(), "rmi")
                    .flag("--force", arguments.get(FORCE))
                    .operands(target.reference());
            Command command = Command.of(Command.Kind.BOUNDED, remove)
                    .doneIf(Shell.script("! {}", target.exists()))
                    .causing(target, Optional.empty())
                    .described(
                            "image " + target.reference(),
                            arguments.get(FORCE) ? "remove, with its containers" : "remove");
            return Step.converge(
                    List.of(command),
                    result(Map.of("state", "Deleted"), List.of("Removed image " + name), Value.of("")));
        }

        /** A pull or build that ends with the image that was there is no change. */
        private Step obtain(Optional<LocalImage.Found> held, Optional<LocalImage.Found> fitting) {
            Shell start = Shell.of(image.podman(), builds() ? "build" : "pull")
                    .option("--arch", Options.given(arguments, ARCH));
            LocalImage.Found predicted = new LocalImage.Found(
                    "",
                    arguments.find(ARCH).orElse(""),
                    builds() ? build.recipe().orElse("") : "",
                    Value.UNKNOWN,
                    Value.UNKNOWN);
            Command command = (builds() ? build.command(start, image.reference(), access) : pull(start))
                    .causing(image, Optional.of(predicted));
            if (held.isEmpty() && !LocalImage.hasTransport(image.reference()))
                command = command.doneIf(image.exists())
                        .undoneBy(removalIfUnused(), "remove, unless a container uses it");
            List<Command> commands = new ArrayList<>(List.of(command));
            Optional<Command> push = ImagePush.command(arguments, image, access);
            push.ifPresent(commands::add);
            List<String> actions =
                    new ArrayList<>(List.of((builds() ? "Built image " : "Pulled image ") + image.reference()));
            actions.addAll(pushing(push));
            return new Step.Apply(commands, outcomes -> {
                if (!(outcomes.get(0) instanceof Outcome.Applied applied))
                    return Step.done(
                            result(Value.UNKNOWN, actions, Value.UNKNOWN).changed(true));
                String output = applied.reply().stdout();
                LocalImage.Found now = host.observe(image)
                        .or(() -> printed(output))
                        .orElseThrow(() -> new HostFailure("podman succeeded, but has no image " + image.reference()));
                boolean same = fitting.map(LocalImage.Found::digest).equals(Optional.of(now.digest()));
                Value stdout = Value.of(builds() ? output + applied.reply().stderr() : "");
                return Step.done(result(now.inspection(), actions, stdout).changed(!same || push.isPresent()));
            });
        }

        /** An image from an archive keeps its own name, so it is found by the id that podman prints last. */
        private Optional<LocalImage.Found> printed(String output) {
            return output.lines()
                    .reduce((earlier, later) -> later)
                    .flatMap(id -> host.observe(new LocalImage(image.podman(), id)));
        }

        private Command pull(Shell start) {
            Shell pull = access.options(start)
                    .arg("--quiet")
                    .args(arguments.get(PULL_EXTRA))
                    .operands(image.reference());
            return access.command(pull, image.reference(), "").described(subject(), "pull");
        }

        private Shell removalIfUnused() {
            Shell users = Shell.of(image.podman(), "ps", "--all", "--quiet", "--filter=ancestor=" + image.reference());
            return Shell.script(
                    "[ -n \"$({})\" ] || {}",
                    users,
                    Shell.of(image.podman(), "rmi").operands(image.reference()));
        }

        private boolean isOutdated(LocalImage.Found found) {
            return builds()
                    && !found.recipe().isEmpty()
                    && !build.recipe().orElse(found.recipe()).equals(found.recipe());
        }

        private List<String> pushing(Optional<Command> push) {
            return push.isPresent() ? List.of("Pushed image " + image.reference()) : List.of();
        }

        private boolean builds() {
            return arguments.get(STATE) == State.BUILD || build.context().isPresent();
        }

        private String subject() {
            return "image " + image.reference();
        }
    }
}
