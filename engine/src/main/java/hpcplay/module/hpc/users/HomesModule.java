package hpcplay.module.hpc.users;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.host.Outcome;
import hpcplay.host.system.KeyFile;
import hpcplay.host.system.UserDefaults;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Makes the missing homes, and keeps the listed keys in them. What one user has done to their own files only gives a
 * warning, or any user could stop a run.
 */
public final class HomesModule implements TaskModule {
    private static final Parameter<List<Value>> HOMES =
            Fields.sequence("homes", "Homes from cluster_users_plan.").required();
    private static final KeyFile.Manner MANNER = new KeyFile.Manner(true, true);

    /** The uid that owns each of the folders, if it exists. */
    private record Owners(List<String> paths) implements Observation<Map<String, Long>> {
        @Override
        public Shell script() {
            return Shell.of("exec", "stat", "-L", "-c", "%u:%n", "--").args(paths);
        }

        @Override
        public Map<String, Long> parse(Reply reply) {
            Map<String, Long> owners = new HashMap<>();
            reply.stdout()
                    .lines()
                    .map(line -> line.split(":", 2))
                    .forEach(parts -> owners.put(parts[1], Long.parseLong(parts[0])));
            return owners;
        }
    }

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of("cluster_homes", "Make the users' homes, and keep their keys there.", HOMES);
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        List<Home> homes = arguments.get(HOMES).stream().map(Home::from).toList();
        Owners question =
                new Owners(homes.stream().map(home -> home.owner().home()).toList());
        host.prefetch(Stream.<Observation<?>>concat(
                        Stream.of(question), homes.stream().map(Home::keyFile))
                .toList());
        Map<String, Long> owners = host.observe(question);

        List<String> warnings = new ArrayList<>();
        List<Home> missing = new ArrayList<>();
        List<Home> stale = new ArrayList<>();
        for (Home home : homes) {
            Optional<Long> owner = Optional.ofNullable(owners.get(home.owner().home()));
            if (owner.isEmpty() && home.created()) missing.add(home);
            KeyFile.Found found = host.observe(home.keyFile());
            Optional<String> obstacle = obstacle(home, owner).or(found::obstacle);
            if (obstacle.isEmpty() && !home.edit(found).isEmpty()) stale.add(home);
            if (!home.keys().isEmpty())
                obstacle.ifPresent(why -> warnings.add(home.owner().name() + ": " + why));
        }
        List<Command> changes = new ArrayList<>();
        if (!missing.isEmpty()) changes.add(make(missing, host));
        if (!stale.isEmpty()) changes.add(editKeys(stale, host));
        if (changes.isEmpty()) return Step.done(warning(warnings));
        return new Step.Apply(changes, outcomes -> {
            if (outcomes.get(outcomes.size() - 1) instanceof Outcome.Applied applied) {
                warnings.addAll(applied.reply().stderr().lines().toList());
            }
            return Step.done(warning(warnings).changed(true));
        });
    }

    private static Optional<String> obstacle(Home home, Optional<Long> owner) {
        String path = home.owner().home();
        if (owner.isEmpty()) return Optional.of(path + " does not exist").filter(why -> !home.created());
        return owner.filter(uid -> uid != home.uid()).map(uid -> path + " belongs to the uid " + uid);
    }

    /** Open-ended, as the homes get whatever the skeleton has. */
    private static Command make(List<Home> homes, Host host) {
        UserDefaults.Settings defaults = host.observe(new UserDefaults());
        Command command = Command.of(
                Command.Kind.OPEN_ENDED,
                Shell.all(homes.stream().map(home -> home.make(defaults)).toList()));
        for (Home home : homes) {
            command = command.described(
                    home.owner().home(), "new home of " + home.owner().name());
        }
        return command;
    }

    private static Command editKeys(List<Home> homes, Host host) {
        List<Shell> edits = homes.stream()
                .map(home -> Shell.script(
                        "({}) || true", home.keyFile().script(home.edit(host.observe(home.keyFile())), MANNER)))
                .toList();
        Command command = Command.of(Command.Kind.BOUNDED, Shell.lines(edits));
        for (Home home : homes) {
            KeyFile.Found found = host.observe(home.keyFile());
            command = home.keyFile().editedBy(command, found, home.edit(found));
        }
        return command;
    }

    private static Result warning(List<String> warnings) {
        if (warnings.isEmpty()) return Result.ok();
        return Result.ok()
                .directing(
                        new Directive.Warn("Some users' SSH keys are not as listed. " + String.join("; ", warnings)));
    }
}
