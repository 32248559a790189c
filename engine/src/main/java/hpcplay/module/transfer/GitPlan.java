package hpcplay.module.transfer;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.Outcome;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskEnvironment;
import hpcplay.module.transfer.RemoteRepository.Sort;
import hpcplay.module.transfer.RemoteRepository.Version;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** One {@code git} task. It compares the checkout with the server's list, and fetches only if they differ. */
final class GitPlan {
    private final GitProgram program;
    private final Arguments arguments;
    private final Context context;
    private final boolean bare;

    GitPlan(GitProgram program, Arguments arguments, Context context) {
        this.program = program;
        this.arguments = arguments;
        this.context = context;
        bare = arguments.get(GitModule.BARE);
    }

    Step plan() {
        if (arguments.get(GitModule.VERSION).isEmpty()) throw new HostFailure("'version' cannot be empty");
        Optional<HostPath> dest = arguments.find(GitModule.DEST).map(path -> HostPath.written(path, context.host()));
        Optional<Checkout> found = dest.flatMap(this::look);
        if (found.isPresent()) return update(new GitCommands(program, dest.get(), arguments), found.get());
        Result result = Result.ok().with("before", null).changed(true);
        if (!arguments.get(GitModule.CLONE))
            return Step.done(result.with("after", version(Optional.empty()).commit()));
        GitCommands commands = new GitCommands(
                program,
                dest.orElseThrow(() -> new HostFailure("git needs 'dest', unless 'clone' is false")),
                arguments);
        Version version = version(Optional.empty());
        Checkout foreseen = new Checkout(
                version.commit(),
                version.sort() == Sort.BRANCH ? version.name() : "",
                program.repo(),
                false,
                "",
                remote().references());
        Command clone = commands.cloning(version).causing(query(commands.dest()), Optional.of(foreseen));
        return new Step.Apply(
                List.of(clone), outcomes -> Step.done(reached(result, commands.dest(), version, "", outcomes)));
    }

    private Step update(GitCommands commands, Checkout before) {
        Result result = Result.ok().with("before", before.head());
        if (!arguments.get(GitModule.UPDATE)) return Step.done(result.with("after", before.head()));
        List<Command> changes = new ArrayList<>();
        if (before.modified()) {
            String message = "Local modifications exist in the destination: " + commands.dest();
            result = result.with("msg", message);
            if (!arguments.get(GitModule.FORCE))
                return Step.done(result.failed(true).with("msg", message + "; 'force: true' discards them"));
            changes.add(commands.discarding());
        }
        boolean moved = !isRepo(before.url());
        if (moved) changes.add(commands.pointing(before.url()));
        Version version = version(Optional.of(before.branch()).filter(branch -> !branch.isEmpty()));
        boolean current = bare ? remote().isMirroredBy(before) : isAt(before, version);
        if (!current) changes.add(bare ? commands.mirroring() : commands.switching(before, version));
        boolean submodules = before.submodulesBehind() && arguments.get(GitModule.RECURSIVE);
        if (current && submodules) changes.add(commands.submodules());
        if (submodules) result = result.with("submodules_changed", true);

        Result known = result.with("remote_url_changed", moved).changed(before.modified() || moved || submodules);
        if (changes.isEmpty()) return Step.done(known.with("after", before.head()));
        return new Step.Apply(changes, outcomes -> {
            Result end = reached(known, commands.dest(), version, before.submodules(), outcomes);
            if (current) end = end.with("after", before.head());
            return Step.done(end.changed(end.changed() || !end.get("after").equals(end.get("before"))));
        });
    }

    private static boolean isAt(Checkout checkout, Version version) {
        if (version.sort() == Sort.BRANCH)
            return checkout.head().equals(version.commit()) && checkout.branch().equals(version.name());
        return checkout.branch().isEmpty()
                && version.commit().matches("\\p{XDigit}{4,}")
                && checkout.head().startsWith(version.commit().toLowerCase(Locale.ROOT));
    }

    private Result reached(
            Result result, HostPath dest, Version version, String oldSubmodules, List<Outcome> outcomes) {
        if (outcomes.get(0) instanceof Outcome.Predicted)
            return result.with("after", version.commit().matches("[0-9a-f]{40,}") ? version.commit() : Value.UNKNOWN);
        Checkout now = look(dest).orElseThrow(() -> new HostFailure("git has left no repository in " + dest));
        boolean submodules = arguments.get(GitModule.RECURSIVE)
                && !now.submodules().isEmpty()
                && !now.submodules().equals(oldSubmodules);
        return (submodules ? result.with("submodules_changed", true) : result).with("after", now.head());
    }

    /** Ansible stores the URL with its password, and a path may have been cloned without "file://". */
    private boolean isRepo(String url) {
        return Stream.of(program.repo(), arguments.get(GitModule.REPO))
                .anyMatch(wanted -> wanted.replaceFirst("/+$", "").equals(url.replaceFirst("/+$", "")));
    }

    private Version version(Optional<String> currentBranch) {
        return remote().resolve(arguments.get(GitModule.VERSION), currentBranch);
    }

    private RemoteRepository remote() {
        return new TaskEnvironment(context).observe(new RemoteRepository.Query(program));
    }

    private Optional<Checkout> look(HostPath dest) {
        return context.host().observe(query(dest));
    }

    private Observation<Optional<Checkout>> query(HostPath dest) {
        return new TaskEnvironment(context)
                .around(new Checkout.Query(program, dest, arguments.get(GitModule.REMOTE), bare));
    }
}
