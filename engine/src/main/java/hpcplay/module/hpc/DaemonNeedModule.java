package hpcplay.module.hpc;

import hpcplay.host.Host;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Returns {@code need}: whether a Slurm daemon needs a {@code restart}, a {@code reconfigure} or {@code none}. */
public final class DaemonNeedModule implements TaskModule {
    private static final Parameter<String> LOADED = Parameter.text(
                    "loaded", "The folder with the files that the daemon runs on. A stopped daemon has none.")
            .required();
    private static final Parameter<String> WANTED = Parameter.text(
                    "wanted", "The folder with the files that it should run on.")
            .orElse("/etc/slurm");
    private static final Parameter<String> VERSION =
            Parameter.text("version", "Its Slurm version.").required();
    private static final Parameter<Boolean> REWRITTEN = Parameter.bool(
                    "rewritten",
                    "Whether slurm.conf was just replaced. Somebody may have made the daemon read the old one.")
            .orElse(false);
    private static final Parameter<List<String>> READ_AT_START = Parameter.list(
                    "read_at_start", "Other files, any change to which needs a restart.")
            .orElse(List.of());
    private static final Parameter<List<String>> STARTED_AFTER = Parameter.list(
                    "started_after", "Files elsewhere. It needs a restart if one has changed since it read its own.")
            .orElse(List.of());
    private static final Parameter<Boolean> PROVES_PLUGINS = Parameter.bool(
                    "proves_plugins", "Whether other plugins need a restart on any version, to show that they load.")
            .orElse(false);

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "slurm_daemon_need",
                "Tell what a Slurm daemon needs to follow its configuration.",
                LOADED,
                WANTED,
                VERSION,
                REWRITTEN,
                READ_AT_START,
                STARTED_AFTER,
                PROVES_PLUGINS);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    /** Only the start of the daemon makes its folder. */
    @Override
    public boolean doubtsWhatIsMissing() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        ConfigChange need = need(arguments, context.host());
        if (need == ConfigChange.NONE && arguments.get(REWRITTEN)) need = ConfigChange.RECONFIGURE;
        return Step.done(Result.ok().with("need", need.name().toLowerCase(Locale.ROOT)));
    }

    private static ConfigChange need(Arguments arguments, Host host) {
        HostPath loaded = HostPath.written(arguments.get(LOADED), host);
        HostPath wanted = HostPath.written(arguments.get(WANTED), host);
        Optional<String> before = text(host, loaded.resolve("slurm.conf"));
        Optional<String> after = text(host, wanted.resolve("slurm.conf"));
        boolean othersDiffer = arguments.get(READ_AT_START).stream()
                .anyMatch(name -> !text(host, loaded.resolve(name)).equals(text(host, wanted.resolve(name))));
        if (before.isEmpty() || after.isEmpty() || othersDiffer) return ConfigChange.RESTART;
        if (arguments.get(PROVES_PLUGINS) && ConfigChange.pluginsDiffer(before.get(), after.get()))
            return ConfigChange.RESTART;
        // The files' times still tell what a run did that was cut short.
        double read =
                times(host, PathQuery.content(loaded.resolve("slurm.conf"))).modification();
        boolean overtaken = arguments.get(STARTED_AFTER).stream()
                .flatMap(name ->
                        host.observe(PathQuery.status(HostPath.written(name, host))).followed().status().stream())
                .anyMatch(file -> file.times().change() > read);
        if (overtaken) return ConfigChange.RESTART;
        ConfigChange need = ConfigChange.between(before.get(), after.get(), SlurmVersion.parse(arguments.get(VERSION)));
        boolean rewritten =
                times(host, PathQuery.content(wanted.resolve("slurm.conf"))).modification() > read;
        return need == ConfigChange.NONE && rewritten ? ConfigChange.RECONFIGURE : need;
    }

    private static FileStatus.Times times(Host host, PathQuery file) {
        return host.observe(file).followed().existing().times();
    }

    static Optional<String> text(Host host, HostPath path) {
        return host.observe(PathQuery.content(path))
                .followed()
                .content()
                .filter(Content::known)
                .map(Content::text);
    }
}
