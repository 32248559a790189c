package hpcplay.module.settings;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Identity;
import hpcplay.host.Observation;
import hpcplay.host.facts.Facts;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.system.Parameters;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Gives the host its name. */
public final class HostnameModule implements TaskModule {
    private enum Strategy {
        SYSTEMD,
        DEBIAN,
        REDHAT
    }

    private static final HostPath FILE = HostPath.of("/etc/hostname");
    private static final HostPath REDHAT_FILE = HostPath.of("/etc/sysconfig/network");
    /** With no folder of local facts, whose programs must not run for this. */
    private static final Facts FACTS = new Facts("/dev/null", Facts.Storage.NONE, 0);

    private static final Parameter<String> NAME = Parameters.matching(
                    "name",
                    "The host's name.",
                    "up to 64 letters, digits, '-' and '.'",
                    "(?=.{1,64}$)(?![-_])[\\w-]+(?<!-)(\\.(?![-_])[\\w-]+(?<!-))*")
            .required();
    private static final Parameter<Strategy> USE = Parameter.choice(
            "use",
            Strategy.class,
            "How it is set: systemd and debian use hostnamectl, and redhat edits /etc/sysconfig/network."
                    + " By default hostnamectl, or /etc/hostname where systemd does not run.");
    private static final ModuleSpec SPEC = ModuleSpec.of("hostname", "Sets the host's name.", NAME, USE);

    record Names(String running, String stored) {}

    /** Empty where systemd does not run. */
    record Hostnamectl() implements Observation<Optional<Names>> {
        @Override
        public Shell script() {
            return Shell.script("[ -d /run/systemd/system ] || exit 0\nuname -n && hostnamectl --static status");
        }

        @Override
        public Optional<Names> parse(Reply reply) {
            if (!reply.succeeded()) {
                throw HostFailure.missing("hostnamectl failed; it needs dbus to be installed: " + reply.complaint());
            }
            String[] names = reply.stdout().split("\n", -1);
            return names.length < 2 ? Optional.empty() : Optional.of(new Names(names[0], names[1]));
        }
    }

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        String name = arguments.get(NAME);
        Optional<Strategy> use = arguments.find(USE);
        boolean redhat = use.equals(Optional.of(Strategy.REDHAT));
        Names now = redhat ? null : host.observe(new Hostnamectl()).orElse(null);
        if (now != null) return withSystemd(name, now, host);
        if (use.isPresent() && !redhat) throw new HostFailure("systemd does not run on this host; leave out 'use'");

        Plan plan = new Plan(arguments, host);
        if (redhat) {
            plan.write(
                    REDHAT_FILE,
                    new Assignments(plan.text(REDHAT_FILE))
                            .with("HOSTNAME", name)
                            .text());
        } else if (!plan.text(FILE).strip().equals(name)) {
            plan.write(FILE, name + "\n");
        }
        return plan.finish(result(name, platform(host)));
    }

    private static Step withSystemd(String asked, Names now, Host host) {
        // hostnamectl would drop them too.
        String name = asked.replace("_", "");
        Function<Boolean, Step> done = changed -> {
            // In a dry run the host still has its old name, so its resolver cannot be asked about the new one.
            Map<String, Object> platform = platform(host);
            Result result = result(name, name.equals(platform.get("nodename")) ? platform : Map.of());
            Directive warning = new Directive.Warn("a host's name cannot hold '_', so it is " + name);
            return Step.done((name.equals(asked) ? result : result.directing(warning)).changed(changed));
        };
        Names wanted = new Names(name, name);
        if (now.equals(wanted)) return done.apply(false);
        Command command = Command.of(Command.Kind.BOUNDED, set(wanted))
                .causing(new Hostnamectl(), Optional.of(wanted))
                .doneIf(Shell.script(
                        "[ \"$(uname -n)\" = {} ] && [ \"$(hostnamectl --static status)\" = {} ]", name, name))
                .undoneBy(set(now), "back to " + now.running())
                .described(
                        Identity.RENAMING, (now.running().equals(name) ? now.stored() : now.running()) + " -> " + name);
        return new Step.Apply(List.of(command), outcomes -> done.apply(true));
    }

    /** The stored name goes first, or NetworkManager objects to the other. */
    private static Shell set(Names names) {
        return Shell.all(List.of(
                Shell.of("hostnamectl", "--static", "set-hostname").operands(names.stored()),
                Shell.of("hostnamectl", "--transient", "set-hostname").operands(names.running())));
    }

    private static Map<String, Object> platform(Host host) {
        return host.observe(FACTS).getOrDefault("platform", Map.of());
    }

    private static Result result(String name, Map<String, Object> platform) {
        Map<String, Value> facts = new TreeMap<>();
        facts.put("hostname", Value.of(name.replaceFirst("\\..*", "")));
        facts.put("nodename", Value.of(name));
        for (String fact : List.of("fqdn", "domain")) {
            facts.put(fact, Values.from(platform.getOrDefault(fact, Value.UNKNOWN)));
        }
        Map<String, Value> prefixed = new TreeMap<>();
        facts.forEach((fact, value) -> prefixed.put("ansible_" + fact, value));
        return Result.ok()
                .with("name", name)
                .with("ansible_facts", prefixed)
                .directing(new Directive.GatheredFacts(facts));
    }
}
