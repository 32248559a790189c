package hpcplay.module.settings;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Observation;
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
import hpcplay.module.system.Presence;
import hpcplay.source.ShellWords;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import java.util.List;
import java.util.Optional;

/** Loads or unloads a kernel module, now and at boot. */
public final class ModprobeModule implements TaskModule {
    private enum Persistence {
        DISABLED,
        PRESENT,
        ABSENT
    }

    private static final Parameter<String> NAME = Parameters.matching(
                    "name", "The kernel module.", "a name such as ib_uverbs", "\\w[\\w.:-]*")
            .required();
    private static final Parameter<String> PARAMS = Parameter.of(
                    "params",
                    "Its parameters, as name=value words. A module that is loaded already does not get them.",
                    "name=value words with matching quotes",
                    value -> Optional.of(PythonText.str(value)).filter(ModprobeModule::isParameters))
            .orElse("");
    private static final Parameter<Persistence> PERSISTENT = Parameter.choice(
                    "persistent",
                    Persistence.class,
                    "Whether it is loaded at boot, with its parameters; disabled leaves those files alone.")
            .orElse(Persistence.DISABLED);
    private static final ModuleSpec SPEC =
            ModuleSpec.of("modprobe", "Loads or unloads a kernel module.", NAME, Presence.STATE, PARAMS, PERSISTENT);

    /** Whether the module is loaded or built in. The kernel takes '-' and '_' in a name to be the same. */
    record Loaded(String name) implements Observation<Boolean> {
        private static final String TEST = """
                # in_kernel NAME: succeeds if the module is loaded or built in.
                in_kernel() {
                  modules=$(PATH="$PATH:/usr/sbin:/sbin" lsmod) || return $(($? == 127 ? 127 : 2))
                  printf '%s\\n' "$modules" | cat - "/lib/modules/$(uname -r)/modules.builtin" 2>/dev/null |
                    sed 's/ .*//; s|.*/||; s/\\.ko$//; s/-/_/g' | grep -qxF -e "$1"
                }""";

        Loaded {
            name = name.replace('-', '_');
        }

        @Override
        public Shell script() {
            return Shell.of("in_kernel", name).using(TEST);
        }

        @Override
        public Boolean parse(Reply reply) {
            if (reply.status() == 1) return false;
            Tools.output(reply, "lsmod", "kmod");
            return true;
        }
    }

    /** Why modprobe would not even try to load it. */
    record Obstacle(String name) implements Observation<Optional<String>> {
        @Override
        public Shell script() {
            return Tools.run("modprobe", "-n", name);
        }

        @Override
        public Optional<String> parse(Reply reply) {
            return reply.failure();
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
        boolean wanted = arguments.get(Presence.STATE) == Presence.PRESENT;
        Result result = Result.ok()
                .with("name", name)
                .with("params", arguments.get(PARAMS))
                .with("state", wanted ? "present" : "absent");
        if (host.observe(new Loaded(name)) == wanted) return persist(arguments, host, result);
        if (!wanted) {
            return new Step.Apply(List.of(unload(name)), outcomes -> persist(arguments, host, result.changed(true)));
        }

        String obstacle = host.observe(new Obstacle(name)).orElse(null);
        if (obstacle != null) {
            return Step.done(result.failed(true)
                    .with("msg", obstacle)
                    .with("rc", 1)
                    .with("stdout", "")
                    .with("stderr", obstacle)
                    .directing(new Directive.Missing("the kernel module " + name)));
        }
        // modprobe also succeeds for an alias, and for a module that an 'install' line switches off.
        return new Step.Apply(
                List.of(load(name, arguments.get(PARAMS))),
                outcomes -> persist(arguments, host, result.changed(host.observe(new Loaded(name)))));
    }

    private static Command load(String name, String parameters) {
        Shell load =
                Tools.run("modprobe", name).args(ShellWords.split(parameters).orElseThrow());
        // Open-ended, because a module brings devices and kernel settings.
        return Command.of(Command.Kind.OPEN_ENDED, load)
                .causing(new Loaded(name), true)
                .doneIf(new Loaded(name).script())
                .undoneBy(Tools.run("modprobe", "-r", name), "unload")
                .described("module " + name, ("load " + parameters).strip());
    }

    private static Command unload(String name) {
        return Command.of(Command.Kind.BOUNDED, Tools.run("modprobe", "-r", name))
                .causing(new Loaded(name), false)
                .doneIf(Shell.script("! {}", new Loaded(name).script()))
                .undoneBy(Tools.run("modprobe", name), "load")
                .described("module " + name, "unload");
    }

    private static Step persist(Arguments arguments, Host host, Result result) {
        Plan plan = new Plan(arguments, host);
        ModuleFiles files = new ModuleFiles(HostPath.of("/etc"), arguments.get(NAME), plan, host);
        if (arguments.get(PERSISTENT) == Persistence.PRESENT) files.enable(arguments.get(PARAMS));
        if (arguments.get(PERSISTENT) == Persistence.ABSENT) files.disable();
        return plan.finish(result);
    }

    private static boolean isParameters(String text) {
        return ShellWords.split(text)
                .filter(words -> words.stream().allMatch(word -> word.matches("[^-\\p{Cntrl}]\\P{Cntrl}*")))
                .isPresent();
    }
}
