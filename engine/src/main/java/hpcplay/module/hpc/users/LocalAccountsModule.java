package hpcplay.module.hpc.users;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Attributes;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Mode;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives a host the planned users, groups and subordinate ids. Where it has them, that takes one round trip. */
public final class LocalAccountsModule implements TaskModule {
    private static final Parameter<String> LEDGER =
            Parameter.text("ledger", "The users, from cluster_users_plan.").required();
    private static final Parameter<Map<String, Value>> GROUPS =
            Fields.mapping("groups", "The gid of each group.").required();
    private static final Parameter<Map<String, Value>> LOGINS = Fields.mapping(
                    "logins", "The comment and the shell of each user who has them listed.")
            .required();
    private static final Parameter<List<String>> FORGOTTEN =
            Parameter.list("forgotten", "The accounts to delete.").required();
    private static final Parameter<String> SHELL =
            Parameter.text("shell", "The shell of a new account.").required();
    private static final Parameter<String> CLOSED_SHELL =
            Parameter.text("closed_shell", "The shell of a closed account.").required();

    private static final List<PathQuery> SUBORDINATE_FILES =
            List.of(PathQuery.content(HostPath.of("/etc/subuid")), PathQuery.content(HostPath.of("/etc/subgid")));

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "cluster_accounts",
                "Give a host the cluster's users and groups.",
                LEDGER,
                GROUPS,
                LOGINS,
                FORGOTTEN,
                SHELL,
                CLOSED_SHELL);
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        AccountCommands.Wanted wanted = wanted(arguments);
        AccountProbe probe = probe(wanted.ledger());
        host.prefetch(Stream.<Observation<?>>concat(Stream.of(probe), SUBORDINATE_FILES.stream())
                .toList());
        HostAccounts found = HostAccounts.read("this host", host.observe(probe), wanted.forgotten());
        AccountCommands commands = new AccountCommands(
                wanted, found, new AccountCommands.Shells(arguments.get(SHELL), arguments.get(CLOSED_SHELL)));

        List<Command> changes = new ArrayList<>();
        commands.revocations().ifPresent(changes::add);
        if (!found.ledger().equals(wanted.ledger())) changes.add(record(wanted.ledger()));
        commands.grants().ifPresent(changes::add);
        if (changes.isEmpty()) return Step.converge(subordinateIds(wanted, host), Result.ok());
        return new Step.Apply(
                changes,
                outcomes ->
                        Step.converge(subordinateIds(wanted, host), Result.ok().changed(true)));
    }

    private static AccountCommands.Wanted wanted(Arguments arguments) {
        Map<String, Long> groups = new LinkedHashMap<>();
        Fields gids = new Fields("groups", Value.Dict.of(arguments.get(GROUPS)));
        gids.names().forEach(name -> groups.put(name, gids.number(name)));
        Ledger ledger = Ledger.parse(arguments.get(LEDGER).lines().toList(), "the plan");
        return new AccountCommands.Wanted(ledger, groups, arguments.get(LOGINS), arguments.get(FORGOTTEN));
    }

    private static AccountProbe probe(Ledger ledger) {
        List<String> fromDirectory = ledger.users().values().stream()
                .filter(user -> user.inDirectory() && user.listed())
                .map(Ledger.Member::name)
                .toList();
        return new AccountProbe(fromDirectory, List.of(), List.of(), Optional.empty());
    }

    /** A command and not a file's change, because a rollback leaves the accounts alone and must leave this too. */
    private static Command record(Ledger ledger) {
        Shell write = Shell.script("""
                file={}
                mkdir -p -- "${file%/*}" && printf %s {} >"$file.new" && mv -fT -- "$file.new" "$file\"""", Ledger.FILE, ledger.text());
        return Command.of(Command.Kind.BOUNDED, write).described(Ledger.FILE.toString(), "record the users");
    }

    private static List<WriteFile> subordinateIds(AccountCommands.Wanted wanted, Host host) {
        host.prefetch(SUBORDINATE_FILES);
        List<WriteFile> writes = new ArrayList<>();
        for (PathQuery query : SUBORDINATE_FILES) {
            PathState file = host.observe(query).followed();
            List<String> before = file.exists() ? file.readable().text().lines().toList() : List.of();
            List<String> after =
                    SubordinateIds.lines(before, wanted.ledger().users().values(), wanted.forgotten());
            if (after.equals(before)) continue;
            Content content = Content.of(after.stream().map(line -> line + "\n").collect(joining()));
            Attributes readable = file.attributesAs(FileStatus.Kind.FILE).with(new Mode(0644));
            writes.add(new WriteFile(file, content, readable, Optional.empty()));
        }
        return writes;
    }
}
