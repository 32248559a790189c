package hpcplay.module.settings;

import static java.util.stream.Collectors.toSet;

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
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.system.Presence;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Generates or removes locales, on Debian and Ubuntu. */
public final class LocaleGenModule implements TaskModule {
    private static final PathQuery CHOSEN = PathQuery.content(HostPath.of("/etc/locale.gen"));
    private static final PathQuery SUPPORTED = PathQuery.content(HostPath.of("/usr/share/i18n/SUPPORTED"));

    private static final Parameter<List<String>> NAME =
            Parameter.list("name", "The locales, such as en_GB.UTF-8.").required();
    private static final ModuleSpec SPEC =
            ModuleSpec.of("locale_gen", "Generates or removes locales on Debian and Ubuntu.", NAME, Presence.STATE);

    /** The locales that programs can use, by their normal names. */
    record Installed() implements Observation<Set<String>> {
        @Override
        public Shell script() {
            return Tools.run("locale", "-a");
        }

        @Override
        public Set<String> parse(Reply reply) {
            return Tools.output(reply, "locale", "libc-bin")
                    .lines()
                    .map(LocaleList::normal)
                    .collect(toSet());
        }
    }

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        host.prefetch(List.of(CHOSEN, SUPPORTED, new Installed()));
        PathState file = host.observe(CHOSEN).followed();
        if (!file.exists()) {
            throw HostFailure.missing("there is no " + CHOSEN.path()
                    + "; install the package locales, or on the RedHat family glibc-langpack-LANGUAGE");
        }
        boolean present = arguments.get(Presence.STATE) == Presence.PRESENT;
        LocaleList supported =
                new LocaleList(host.observe(SUPPORTED).followed().readable().text());
        Set<String> installed = host.observe(new Installed());
        LocaleList before = new LocaleList(file.readable().text());

        LocaleList after = before;
        Set<String> expected = new HashSet<>(installed);
        for (String name : arguments.get(NAME)) {
            String normal = LocaleList.normal(name);
            if (installed.contains(normal)) {
                if (present || LocaleList.isBuiltIn(normal)) continue;
                after = after.without(name);
                expected.remove(normal);
                continue;
            }
            String entry = supported.entry(name).orElseThrow(() -> unavailable(name));
            if (!present) continue;
            after = after.with(entry);
            expected.add(normal);
        }

        Result result = Result.ok()
                .with("name", arguments.get(NAME))
                .with("mechanism", "glibc")
                .with("ubuntu_mode", false);
        if (expected.equals(installed)) return Step.done(result);
        boolean edited = !after.equals(before);
        Command generate = Command.of(Command.Kind.BOUNDED, Tools.run("locale-gen"))
                .causing(new Installed(), expected)
                .refreshing()
                .described("locales", "run locale-gen");
        List<Change> changes =
                edited ? List.of(WriteFile.of(file, Content.of(after.text())), generate) : List.of(generate);
        // A locale that a package has brought outlasts locale-gen.
        return new Step.Apply(
                changes,
                outcomes -> Step.done(
                        result.changed(edited || !host.observe(new Installed()).equals(installed))));
    }

    private static HostFailure unavailable(String name) {
        return new HostFailure("the locale '" + name + "' is not available; " + SUPPORTED.path() + " lists them");
    }
}
