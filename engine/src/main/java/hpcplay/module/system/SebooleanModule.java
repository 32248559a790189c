package hpcplay.module.system;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/** Sets an SELinux boolean, now or for good. */
public final class SebooleanModule implements TaskModule {
    private static final Parameter<String> NAME = Parameters.matching(
                    "name", "The boolean.", "a name such as use_nfs_home_dirs", "\\w[\\w.-]*")
            .required();
    private static final Parameter<Boolean> STATE =
            Parameter.bool("state", "Its value.").required();
    private static final Parameter<Boolean> PERSISTENT = Parameters.flag("persistent", "Keep it over a reboot.");
    private static final ModuleSpec SPEC =
            ModuleSpec.of("seboolean", "Sets an SELinux boolean.", NAME, STATE, PERSISTENT, Selinux.IGNORE_STATE);

    /** Its value in the kernel. */
    record Running(String name) implements Observation<Boolean> {
        @Override
        public Shell script() {
            return Shell.script("LC_ALL=C PATH=\"$PATH:/usr/sbin:/sbin\" exec getsebool {}", name);
        }

        @Override
        public Boolean parse(Reply reply) {
            if (!reply.succeeded())
                throw HostFailure.missing("cannot read the boolean " + name + ": " + reply.complaint());
            return reply.stdout().contains("--> on");
        }
    }

    /** The value that the site has stored, if any. Only semanage, which is often missing, can tell the policy's own. */
    record Stored(String name) implements Observation<Optional<Boolean>> {
        @Override
        public Shell script() {
            // An old name is stored under the one that replaced it.
            return Shell.script("""
                    {}
                    name={}
                    new=$(awk -v name="$name" '$1 == name { print $2 }' "/etc/selinux/$policy/booleans.subs_dist" 2>/dev/null)
                    cd "/var/lib/selinux/$policy/active" || exit
                    [ ! -e booleans.local ] || awk -F= -v name="${new:-$name}" '$1 == name { print $2 }' booleans.local""", Selinux.POLICY, name);
        }

        @Override
        public Optional<Boolean> parse(Reply reply) {
            if (!reply.succeeded())
                throw HostFailure.missing(
                        "cannot read SELinux's store; this may need 'become: true': " + reply.complaint());
            return reply.stdout().lines().findFirst().map(value -> value.strip().equals("1"));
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
        boolean wanted = arguments.get(STATE);
        boolean persistent = arguments.get(PERSISTENT);
        host.prefetch(List.of(new Selinux.Enabled(), new Running(name), new Stored(name)));
        Optional<Boolean> running =
                Selinux.isOn(arguments, host) ? Optional.of(host.observe(new Running(name))) : Optional.empty();
        Optional<Boolean> stored = persistent ? host.observe(new Stored(name)) : Optional.empty();
        Result result = Result.ok().with("name", name).with("state", wanted).with("persistent", persistent);
        boolean store = persistent && !stored.equals(Optional.of(wanted));
        if (!store && running.orElse(wanted) == wanted) return Step.done(result);
        Command command = Command.of(Command.Kind.BOUNDED, set(name, wanted, store))
                .causing(new Running(name), wanted)
                .described("SELinux boolean " + name, word(wanted) + (store ? ", for good" : ""));
        if (store) command = command.causing(new Stored(name), Optional.of(wanted));
        Optional<Boolean> old = store ? stored.or(() -> running) : running;
        if (old.isPresent()) command = command.undoneBy(set(name, old.get(), store), "back to " + word(old.get()));
        return Step.converge(List.of(command), result);
    }

    private static Shell set(String name, boolean value, boolean store) {
        return Shell.of("setsebool").flag("-P", store).arg(name).arg(word(value));
    }

    private static String word(boolean value) {
        return value ? "on" : "off";
    }
}
