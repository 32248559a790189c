package hpcplay.module.system;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.system.Group;
import hpcplay.host.system.GroupEntry;
import hpcplay.host.system.User;
import hpcplay.host.system.UserDefaults;
import hpcplay.host.system.UserEntry;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps an account present or absent. It takes two steps: the account, and then what lies in its home. */
public final class UserModule implements TaskModule {
    private static final Parameter<Boolean> REMOVE =
            Parameters.flag("remove", "With state=absent, delete the home too.");
    private static final Parameter<Boolean> FORCE =
            Parameters.flag("force", "Remove an account that is logged in; replace an SSH key that exists.");
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "user", "Keeps an account present or absent.", Presence.STATE, REMOVE, FORCE)
            .plus(WantedUser.PARAMETERS)
            .plus(Password.PARAMETERS)
            .plus(Ageing.PARAMETERS)
            .plus(SshKey.PARAMETERS);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean isRehearsed() {
        return true;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        String name = arguments.get(WantedUser.NAME);
        if (arguments.get(Presence.STATE) == Presence.ABSENT) return remove(name, arguments, host);
        WantedUser wanted = new WantedUser(arguments, host);
        Password password = new Password(name, arguments);
        Ageing ageing = new Ageing(name, arguments);
        host.prefetch(Stream.of(wanted.questions(), password.questions(), ageing.questions())
                .flatMap(List::stream)
                .toList());
        Optional<User> found = host.observe(new UserEntry(name));
        List<Command> changes = new ArrayList<>();
        if (found.isEmpty()) {
            changes.add(ageing.after(password.after(wanted.create())));
        } else {
            wanted.modify(found.get()).ifPresent(changes::add);
            password.update(host).ifPresent(changes::add);
            ageing.update(host).ifPresent(changes::add);
        }
        Result result = password.reportedIn(wanted.reportedIn(Result.ok().changed(!changes.isEmpty())));
        return changes.isEmpty()
                ? furnish(arguments, host, result)
                : new Step.Apply(changes, outcomes -> furnish(arguments, host, result));
    }

    private static Step furnish(Arguments arguments, Host host, Result before) {
        String name = arguments.get(WantedUser.NAME);
        User user = host.observe(new UserEntry(name))
                .orElseThrow(() -> new HostFailure("the account " + name + " was made, but getent does not find it"));
        Result result = before.with("uid", Accounts.shown(user.uid()))
                .with("group", Accounts.shown(user.gid()))
                .with("comment", user.comment())
                .with("home", user.home())
                .with("shell", user.shell());
        List<Command> changes = new ArrayList<>();
        if (arguments.get(WantedUser.CREATE_HOME)) {
            Home.create(user, arguments.find(WantedUser.SKELETON), host).ifPresent(changes::add);
        }
        if (!arguments.get(SshKey.GENERATE)) return Step.converge(changes, result);
        SshKey key = new SshKey(user, arguments, host);
        if (arguments.get(FORCE) || !key.exists()) changes.add(key.generate());
        return changes.isEmpty()
                ? Step.done(key.reportedIn(result))
                : new Step.Apply(changes, outcomes -> Step.done(key.reportedIn(result.changed(true))));
    }

    private static Step remove(String name, Arguments arguments, Host host) {
        Result result = Result.ok().with("name", name).with("state", "absent");
        Optional<User> found = host.observe(new UserEntry(name));
        if (found.isEmpty()) return Step.done(result);
        User user = found.get();
        boolean withHome = arguments.get(REMOVE);
        Shell delete = Shell.of("userdel")
                .flag("-f", arguments.get(FORCE))
                .flag("-r", withHome)
                .operands(name);
        Command command = Accounts.without(
                        Command.of(Command.Kind.BOUNDED, delete).doneIf(Accounts.unknown("passwd", name)), user)
                .described("user " + name, withHome ? "remove, with the home " + user.home() : "remove");
        Optional<Group> ownGroup =
                host.observe(new GroupEntry(name)).filter(group -> group.gid().equals(user.gid()));
        if (ownGroup.isPresent() && host.observe(new UserDefaults()).ownGroup())
            command = Accounts.without(command, ownGroup.get());
        if (withHome) command = Home.removedBy(Home.guarding(user.home(), command), user, host);
        return Step.converge(
                List.of(command), result.with("force", arguments.get(FORCE)).with("remove", withHome));
    }
}
