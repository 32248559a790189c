package hpcplay.module.system;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.system.Group;
import hpcplay.host.system.GroupEntry;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import java.util.List;
import java.util.Optional;

/** Keeps a group present or absent. */
public final class GroupModule implements TaskModule {
    private static final Parameter<String> NAME =
            Parameters.accountName("The group.").required();
    private static final Parameter<Long> GID = Parameters.id("gid", "Its id.");
    private static final Parameter<Boolean> SYSTEM =
            Parameters.flag("system", "Give a new group an id from the system's range.");
    private static final Parameter<Boolean> NON_UNIQUE =
            Parameters.flag("non_unique", "Allow a gid that another group has.");
    private static final Parameter<Boolean> FORCE =
            Parameters.flag("force", "Remove it even if it is an account's primary group.");
    private static final ModuleSpec SPEC = ModuleSpec.of(
            "group", "Keeps a group present or absent.", NAME, Presence.STATE, GID, SYSTEM, NON_UNIQUE, FORCE);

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
        GroupEntry entry = new GroupEntry(arguments.get(NAME));
        Optional<Group> found = host.observe(entry);
        Result result = Result.ok().with("name", arguments.get(NAME));
        if (arguments.get(Presence.STATE) == Presence.ABSENT) {
            return Step.converge(
                    found.map(group -> remove(group, arguments)).stream().toList(), result.with("state", "absent"));
        }
        Result present = result.with("state", "present").with("system", arguments.get(SYSTEM));
        Optional<Long> gid = arguments.find(GID);
        if (found.isPresent() && (gid.isEmpty() || gid.equals(found.get().gid()))) {
            return Step.done(present.with("gid", Accounts.shown(found.get().gid())));
        }
        if (!arguments.get(NON_UNIQUE)) gid.ifPresent(wanted -> requireFree(wanted, host));
        Command command = found.map(group -> renumber(group, arguments)).orElseGet(() -> create(arguments));
        return new Step.Apply(
                List.of(Accounts.having(command, new Group(arguments.get(NAME), gid))),
                outcomes -> Step.done(present.changed(true)
                        .with(
                                "gid",
                                Accounts.shown(gid.or(() -> host.observe(entry).flatMap(Group::gid))))));
    }

    private static void requireFree(long gid, Host host) {
        host.observe(new GroupEntry(Long.toString(gid))).ifPresent(holder -> {
            throw new HostFailure(
                    "gid " + gid + " belongs to the group " + holder.name() + "; choose another, or set non_unique");
        });
    }

    private static Command create(Arguments arguments) {
        Shell add = numbered(Shell.of("groupadd").flag("-r", arguments.get(SYSTEM)), arguments);
        String phrase =
                "create" + arguments.find(GID).map(gid -> " with gid " + gid).orElse("");
        return Command.of(Command.Kind.BOUNDED, add)
                .doneIf(Accounts.known("group", arguments.get(NAME)))
                .described("group " + arguments.get(NAME), phrase);
    }

    private static Command renumber(Group group, Arguments arguments) {
        String phrase = "gid " + PythonText.str(Accounts.shown(group.gid())) + " -> " + arguments.get(GID);
        Command modify = Command.of(Command.Kind.BOUNDED, numbered(Shell.of("groupmod"), arguments));
        return Accounts.without(modify, group).described("group " + group.name(), phrase);
    }

    private static Shell numbered(Shell command, Arguments arguments) {
        return command.option("-g", arguments.find(GID))
                .flag("-o", arguments.get(NON_UNIQUE) && arguments.find(GID).isPresent())
                .operands(arguments.get(NAME));
    }

    private static Command remove(Group group, Arguments arguments) {
        Shell delete = Shell.of("groupdel").flag("-f", arguments.get(FORCE)).operands(group.name());
        return Accounts.without(
                        Command.of(Command.Kind.BOUNDED, delete).doneIf(Accounts.unknown("group", group.name())), group)
                .described("group " + group.name(), "remove");
    }
}
