package hpcplay.module.system;

import hpcplay.host.Change;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Reboot;
import hpcplay.host.Wait;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.system.BootId;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Shell;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Reboots a host and waits for it. */
public final class RebootModule implements TaskModule {
    private static final Parameter<Long> TIMEOUT = Parameters.between(
                    "reboot_timeout", "Seconds to wait for the host.", 1, Integer.MAX_VALUE)
            .orElse(600L);
    private static final Parameter<Long> PRE_DELAY = Parameters.seconds(
                    "pre_reboot_delay", "Seconds to wait before the reboot.")
            .orElse(0L);
    private static final Parameter<Long> POST_DELAY = Parameters.seconds(
                    "post_reboot_delay", "Seconds to wait before the first attempt to log in.")
            .orElse(0L);
    private static final Parameter<String> MESSAGE =
            Parameter.text("msg", "What users are told.").orElse("Reboot by hpcplay");
    private static final Parameter<String> COMMAND =
            Parameter.text("reboot_command", "Shell text to run in place of shutdown.");
    private static final Parameter<String> TEST = Parameter.text(
                    "test_command", "Shell text that succeeds once the host is ready.")
            .orElse("true");
    private static final Parameter<Long> CONNECT_TIMEOUT = Parameters.between(
                    "connect_timeout",
                    "Seconds after which a host that was reached but is silent is tried anew.",
                    1,
                    Integer.MAX_VALUE)
            .orElse(30L);
    private static final Parameter<List<String>> SEARCH_PATHS =
            Parameter.list("search_paths", "The folders in which to look for shutdown, in place of PATH.");
    private static final ModuleSpec SPEC = ModuleSpec.of(
            "reboot",
            "Reboots a host and waits for it.",
            TIMEOUT,
            PRE_DELAY,
            POST_DELAY,
            MESSAGE,
            COMMAND,
            TEST,
            CONNECT_TIMEOUT,
            SEARCH_PATHS);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        String bootId = context.host().observe(new BootId());
        if (BootId.ofThisMachine().equals(Optional.of(bootId))) {
            throw new HostFailure("this is the machine that hpcplay runs on; reboot it yourself, then run again");
        }
        Shell command = arguments
                .find(COMMAND)
                .map(RebootModule::throughShell)
                .orElseGet(() ->
                        Shell.of(shutdown(arguments, context.host()), "-r").operands("now", arguments.get(MESSAGE)));
        Reboot reboot = new Reboot(
                bootId,
                command,
                Duration.ofSeconds(arguments.get(POST_DELAY)),
                Duration.ofSeconds(arguments.get(TIMEOUT)),
                throughShell(arguments.get(TEST)),
                Duration.ofSeconds(arguments.get(CONNECT_TIMEOUT)));
        long delay = arguments.get(PRE_DELAY);
        List<Change> changes = delay == 0 ? List.of(reboot) : List.of(Wait.of(Duration.ofSeconds(delay)), reboot);
        return new Step.Apply(
                changes,
                outcomes -> Step.done(Result.ok()
                        .changed(true)
                        .with("rebooted", true)
                        .with("elapsed", outcomes.get(outcomes.size() - 1).seconds())));
    }

    private static String shutdown(Arguments arguments, Host host) {
        return arguments
                .find(SEARCH_PATHS)
                .map(folders -> folders.stream()
                        .map(folder -> HostPath.written(folder, host).resolve("shutdown"))
                        .filter(path -> host.observe(PathQuery.status(path)).exists())
                        .findFirst()
                        .orElseThrow(() -> HostFailure.missing("there is no shutdown in " + String.join(", ", folders)
                                + "; correct 'search_paths', or leave it out"))
                        .toString())
                .orElse("shutdown");
    }

    private static Shell throughShell(String text) {
        return Shell.of("/bin/sh", "-c", text);
    }
}
