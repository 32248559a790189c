package hpcplay.module.settings;

import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.system.Grubby;
import hpcplay.module.system.KernelRequest;
import hpcplay.module.system.Parameters;
import hpcplay.module.system.Presence;
import hpcplay.module.system.Selinux;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Sets SELinux's mode and policy, now as far as the kernel allows, and for the next boot. */
public final class SelinuxModule implements TaskModule {
    enum State {
        DISABLED,
        ENFORCING,
        PERMISSIVE;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final Parameter<State> STATE =
            Parameter.choice("state", State.class, "The mode.").required();
    private static final Parameter<String> POLICY = Parameters.matching(
            "policy", "The policy. It is needed unless state is disabled.", "a name such as targeted", "|\\w[\\w.-]*");
    private static final Parameter<String> FILE = Parameter.text("configfile", "SELinux's configuration.")
            .aliases("conf", "file")
            .orElse("/etc/selinux/config");
    private static final Parameter<Boolean> KERNEL =
            Parameters.flag("update_kernel_param", "Also add or remove the kernel argument selinux=0, with grubby.");
    private static final ModuleSpec SPEC =
            ModuleSpec.of("selinux", "Sets SELinux's mode and policy.", STATE, POLICY, FILE, KERNEL);

    /** The kernel's mode; empty if getenforce is not installed. */
    record Running() implements Observation<Optional<State>> {
        @Override
        public Shell script() {
            return Tools.run("getenforce");
        }

        @Override
        public Optional<State> parse(Reply reply) {
            if (reply.lacksProgram()) return Optional.empty();
            return Optional.of(
                    switch (Tools.output(reply, "getenforce", "libselinux-utils")
                            .strip()) {
                        case "Enforcing" -> State.ENFORCING;
                        case "Permissive" -> State.PERMISSIVE;
                        default -> State.DISABLED;
                    });
        }
    }

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        State wanted = arguments.get(STATE);
        HostPath path = HostPath.written(arguments.get(FILE), host);
        host.prefetch(List.of(PathQuery.content(path), new Running(), new Selinux.Enabled()));
        PathState file = host.observe(PathQuery.content(path)).followed();
        if (!file.exists()) throw HostFailure.missing("there is no " + path + "; install an SELinux policy first");
        Assignments before = new Assignments(file.readable().text());
        Assignments after = withPolicy(before, arguments, host).with("SELINUX", wanted.word());

        // The kernel can switch between its two modes, but SELinux goes on or off only at boot.
        State running = running(host);
        State reachable = wanted == State.DISABLED ? State.PERMISSIVE : wanted;
        boolean reboot = (running == State.DISABLED) != (wanted == State.DISABLED);
        List<Change> changes = new ArrayList<>();
        List<String> said = new ArrayList<>();
        if (running != State.DISABLED && running != reachable) {
            changes.add(enforce(running, reachable));
            said.add("the mode is now " + reachable.word());
        }
        if (!after.equals(before)) {
            changes.add(WriteFile.of(
                    file, Content.of(after.text()).secretIf(file.readable().secret())));
            said.add("the next boot is " + wanted.word());
        }

        Result result = Result.ok()
                .with("msg", String.join(", ", said))
                .with("configfile", arguments.get(FILE))
                .with("policy", after.get("SELINUXTYPE").orElse(null))
                .with("state", wanted.word())
                .with("reboot_required", reboot);
        if (reboot)
            result = result.directing(new Directive.Warn("SELinux is " + wanted.word() + " only after a reboot"));
        if (!arguments.get(KERNEL)) return Step.converge(changes, result);

        // Planned first, so that nothing changes on a host without grubby.
        KernelRequest request =
                KernelRequest.of(List.of("selinux=0"), wanted == State.DISABLED ? Presence.PRESENT : Presence.ABSENT);
        Step kernel = new Grubby().converge(request, host, result.changed(!changes.isEmpty()));
        return changes.isEmpty() ? kernel : new Step.Apply(changes, outcomes -> kernel);
    }

    private static Assignments withPolicy(Assignments config, Arguments arguments, Host host) {
        String policy = arguments.find(POLICY).orElse("");
        if (policy.isEmpty() && arguments.get(STATE) != State.DISABLED) {
            throw new HostFailure("selinux needs 'policy', such as targeted, unless 'state' is disabled");
        }
        if (policy.isEmpty() || config.get("SELINUXTYPE").equals(Optional.of(policy))) return config;
        HostPath folder = HostPath.of("/etc/selinux/" + policy + "/policy");
        if (!host.observe(PathQuery.status(folder)).followed().exists()) {
            throw HostFailure.missing("the policy " + policy + " does not exist in /etc/selinux; install it first");
        }
        return config.with("SELINUXTYPE", policy);
    }

    private static State running(Host host) {
        Optional<State> told = host.observe(new Running());
        if (told.isEmpty() && host.observe(new Selinux.Enabled())) {
            throw Tools.missing("getenforce", "libselinux-utils, or selinux-utils");
        }
        return told.orElse(State.DISABLED);
    }

    private static Command enforce(State old, State wanted) {
        return Command.of(Command.Kind.BOUNDED, setenforce(wanted))
                .causing(new Running(), Optional.of(wanted))
                .doneIf(Shell.script("{} | grep -qix {}", new Running().script(), wanted.word()))
                .undoneBy(setenforce(old), "back to " + old.word())
                .described("SELinux mode", old.word() + " -> " + wanted.word());
    }

    private static Shell setenforce(State state) {
        return Tools.run("setenforce", state == State.ENFORCING ? "1" : "0");
    }
}
