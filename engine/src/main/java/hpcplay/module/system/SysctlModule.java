package hpcplay.module.system;

import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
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
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Keeps a kernel setting in a file, and in the running kernel. */
public final class SysctlModule implements TaskModule {
    private static final String MAIN_FILE = "/etc/sysctl.conf";
    private static final PathQuery MAIN_FILE_LINK = PathQuery.status(HostPath.of("/etc/sysctl.d/99-sysctl.conf"));

    private static final Parameter<String> NAME = Parameters.matching(
                    "name", "The setting.", "a name such as vm.swappiness", "\\w[^=\\s\\x00]*")
            .aliases("key")
            .required();
    private static final Parameter<String> VALUE = Parameter.<String>of(
                    "value", "Its value.", "one line of text, or a number", SysctlModule::value)
            .aliases("val");
    private static final Parameter<String> FILE =
            Parameter.text("sysctl_file", "The file that keeps it.").orElse(MAIN_FILE);
    private static final Parameter<Boolean> RELOAD =
            Parameter.bool("reload", "Load the file when it changes.").orElse(true);
    private static final Parameter<Boolean> SET =
            Parameters.flag("sysctl_set", "Set the running kernel's value, also without reload.");
    private static final Parameter<Boolean> IGNORE_ERRORS =
            Parameters.flag("ignoreerrors", "Accept names that the kernel does not have.");
    private static final ModuleSpec SPEC = ModuleSpec.of(
            "sysctl", "Keeps a kernel setting.", NAME, VALUE, Presence.STATE, FILE, RELOAD, SET, IGNORE_ERRORS);

    // sysctl exits with 0 when /proc/sys is read-only, and in some versions for a bad value.
    private static final String STRICT = """
            # set_kernel SYSCTL_ARGUMENTS...: fails if sysctl complains of anything.
            set_kernel() {
              said=$(LC_ALL=C PATH="$PATH:/usr/sbin:/sbin" sysctl -q "$@" 2>&1 >/dev/null) && [ -z "$said" ] && return
              printf '%s\\n' "$said" >&2
              return 1
            }""";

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
        KernelSetting setting = new KernelSetting(arguments.get(NAME));
        PathQuery query = PathQuery.content(HostPath.written(arguments.get(FILE), host));
        host.prefetch(List.of(setting, query, MAIN_FILE_LINK));
        Optional<String> wanted = arguments.get(Presence.STATE) == Presence.PRESENT
                ? Optional.of(arguments.get(VALUE))
                : Optional.empty();
        // The kernel goes first, so that a value which it refuses is not kept for the next boot.
        List<Change> changes = new ArrayList<>();
        if (wanted.isPresent() && (arguments.get(SET) || arguments.get(RELOAD))) {
            set(setting, wanted.get(), arguments.get(IGNORE_ERRORS), host).ifPresent(changes::add);
        }
        changes.addAll(keep(host.observe(query).followed(), wanted, arguments));
        boolean unread = wanted.isPresent()
                && arguments.get(FILE).equals(MAIN_FILE)
                && !host.observe(MAIN_FILE_LINK).exists();
        Directive warning = new Directive.Warn("systemd does not read " + MAIN_FILE + " at boot on this host;"
                + " give sysctl_file a name such as /etc/sysctl.d/90-site.conf");
        return Step.converge(changes, unread ? Result.ok().directing(warning) : Result.ok());
    }

    private static Optional<Command> set(KernelSetting setting, String value, boolean mayBeUnknown, Host host) {
        Optional<String> running = host.observe(setting);
        if (running.isEmpty() && !mayBeUnknown) {
            throw HostFailure.missing("the kernel has no setting " + setting.name()
                    + "; check the name, load the module that brings it, or set ignoreerrors");
        }
        String wanted = KernelSetting.spaced(value);
        return running.filter(old -> !old.equals(wanted))
                .map(old -> Command.of(Command.Kind.BOUNDED, write(setting, value))
                        .causing(setting, Optional.of(wanted))
                        .doneIf(Shell.script("[ \"$({} | tr '\\t' ' ')\" = {} ]", setting.script(), wanted))
                        .undoneBy(write(setting, old), "back to " + old)
                        .described("sysctl " + setting.name(), old + " -> " + wanted));
    }

    private static List<Change> keep(PathState file, Optional<String> wanted, Arguments arguments) {
        SysctlFile before = new SysctlFile(file.exists() ? file.readable().text() : "");
        SysctlFile after = before.with(arguments.get(NAME), wanted);
        if (after.equals(before)) return List.of();
        if (!file.parentExists())
            throw HostFailure.missing("there is no directory " + file.path().parent());
        Change write = WriteFile.of(file, Content.of(after.text()));
        if (!arguments.get(RELOAD)) return List.of(write);
        Shell load = Shell.of("set_kernel")
                .flag("-e", arguments.get(IGNORE_ERRORS))
                .arg("--load=" + file.path())
                .using(STRICT);
        // A rollback that has removed the file repeats this.
        return List.of(
                write,
                Command.of(Command.Kind.BOUNDED, Shell.script("[ ! -e {} ] || {}", file.path(), load))
                        .refreshing()
                        .described("sysctl", "load " + file.path()));
    }

    private static Shell write(KernelSetting setting, String value) {
        return Shell.of("set_kernel", "-w", setting.name() + "=" + value).using(STRICT);
    }

    private static Optional<String> value(Value value) {
        if (value instanceof Value.Seq || value instanceof Value.Dict) return Optional.empty();
        String text = PythonText.str(value).strip();
        if (text.matches("(?i)y|yes|on|t|true")) return Optional.of("1");
        if (text.matches("(?i)n|no|off|f|false")) return Optional.of("0");
        return Optional.of(text).filter(line -> line.matches("[^\\r\\n\\x00]+"));
    }
}
