package hpcplay.module.hpc.storage;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.NewLogin;
import hpcplay.host.Outcome;
import hpcplay.host.file.HostPath;
import hpcplay.host.system.BootId;
import hpcplay.host.system.MountTable;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;

/**
 * Mounts the share that the deployment account's home lies in, and takes that back unless a new login then works.
 * The role's script, which this runs, carries the home over first. What it prints is passed on as a warning.
 */
public final class ShareHomeModule implements TaskModule {
    private static final Parameter<String> SCRIPT =
            Parameter.text("script", "Where the role's script is on the host.").required();
    private static final Parameter<Value> SHARE =
            Parameter.any("share", "The share, as share_survey gives it.").required();
    private static final Parameter<Value> ACCOUNT = Parameter.any(
                    "account", "The deployment account, as share_survey gives it.")
            .required();
    private static final Parameter<Boolean> LOCAL_HOME = Parameter.bool(
                    "local_home", "Give the account a home outside the share.")
            .orElse(false);

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "share_home", "Mount a share over the deployment account's home.", SCRIPT, SHARE, ACCOUNT, LOCAL_HOME);
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        Fields share = new Fields("share", arguments.get(SHARE));
        Fields account = new Fields("account", arguments.get(ACCOUNT));
        String path = share.text("path");
        if (host.observe(MountTable.QUERY).at(HostPath.of(path)).isPresent()) return Step.done(Result.ok());
        Shell attach = Shell.of(arguments.get(SCRIPT), "attach")
                .flag("--local-home", arguments.get(LOCAL_HOME))
                .flag(
                        "--runs-hpcplay",
                        host.observe(new BootId()).equals(BootId.ofThisMachine().orElse("")))
                .args(List.of(
                        path, share.text("source"), share.text("type"), share.text("options"), account.text("name")));
        Shell detach = Shell.of(arguments.get(SCRIPT), "detach", path, account.text("name"), account.text("home"));
        Command command = Command.of(Command.Kind.OPEN_ENDED, attach)
                .doneIf(Shell.of("mountpoint", "-q", path))
                .undoneBy(detach, "unmount")
                .described(
                        "mount " + path,
                        "carry %s over, and mount %s".formatted(account.text("home"), share.text("source")));
        return new Step.Apply(
                List.of(command),
                outcomes -> outcomes.get(0) instanceof Outcome.Applied applied
                        ? proved(applied.reply().stdout().strip(), host, path, detach)
                        : Step.done(Result.ok().changed(true)));
    }

    private static Step proved(String said, Host host, String path, Shell detach) {
        Optional<String> refusal = host.observe(new NewLogin(false));
        Result done = Result.ok().changed(true);
        if (refusal.isEmpty()) return Step.done(said.isEmpty() ? done : done.directing(new Directive.Warn(said)));
        return Step.converge(
                List.of(Command.of(Command.Kind.BOUNDED, detach).described("mount " + path, "unmount")),
                Result.failure(("With %s mounted, a new login fails, so it is unmounted again: %s. On the share, the"
                                + " account's home and its .ssh must be writable by no one else. Mend that, or set"
                                + " shared_storage_local_home: true.")
                        .formatted(path, refusal.get())));
    }
}
