package hpcplay.module.mount;

import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.system.FstabEntry;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Keeps mounts, and their lines in fstab. A mount is tried before its line is written, so a bad one breaks no boot. */
public final class MountModule implements TaskModule {
    private enum State {
        ABSENT,
        ABSENT_FROM_FSTAB,
        ABSENT_MOUNT,
        EPHEMERAL,
        MOUNTED,
        PRESENT,
        REMOUNTED,
        UNMOUNTED
    }

    private static final Parameter<String> PATH =
            field("path", "The mount point; 'none' for swap.").aliases("name").required();
    private static final Parameter<State> STATE = Parameter.choice(
                    "state", State.class, "What to do with the mount and its line.")
            .required();
    private static final Parameter<String> SRC = field("src", "The device, folder or remote file system.");
    private static final Parameter<String> FSTYPE = field("fstype", "The file system's type.");
    private static final Parameter<String> OPTS =
            Parameter.text("opts", "The mount options, with commas between them.");
    private static final Parameter<Boolean> OPTS_NO_LOG = Parameter.bool(
                    "opts_no_log", "Treat the options as a secret. The engine sees to that.")
            .orElse(false);
    private static final Parameter<Long> DUMP =
            Parameter.integer("dump", "The line's fifth field.").orElse(0L);
    private static final Parameter<Long> PASSNO =
            Parameter.integer("passno", "The order in which fsck checks it.").orElse(0L);
    private static final Parameter<Boolean> BOOT =
            Parameter.bool("boot", "False adds the option noauto.").orElse(true);
    private static final Parameter<String> FSTAB =
            Parameter.text("fstab", "The file.").orElse("/etc/fstab");
    private static final Parameter<Boolean> BACKUP = Parameter.bool(
                    "backup", "Keep a dated copy of the file before changing it.")
            .orElse(false);

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "mount",
                "Keeps mounts, and their lines in fstab.",
                PATH,
                STATE,
                SRC,
                FSTYPE,
                OPTS,
                OPTS_NO_LOG,
                DUMP,
                PASSNO,
                BOOT,
                FSTAB,
                BACKUP);
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Request request = new Request(arguments, context.host());
        return switch (arguments.get(STATE)) {
            case PRESENT -> request.listed(List.of());
            case MOUNTED -> request.listed(request.mounting());
            case EPHEMERAL -> Step.converge(List.of(request.ephemeral()), request.result());
            case REMOUNTED -> Step.converge(List.of(request.remounting()), request.result());
            case UNMOUNTED -> Step.converge(request.unmounting(), request.result());
            case ABSENT_FROM_FSTAB -> request.unlisted(List.of(), List.of());
            case ABSENT_MOUNT -> request.removed(false);
            case ABSENT -> request.removed(true);
        };
    }

    private static Parameter<String> field(String name, String help) {
        return Parameter.of(
                name,
                help,
                "text that is not empty",
                value -> Optional.of(PythonText.str(value)).filter(text -> !text.isEmpty()));
    }

    private record Request(Arguments arguments, Host host) {
        Step listed(List<Change> first) {
            return file().finish(first, file().table().with(entry()), List.of(), result());
        }

        Step unlisted(List<Change> first, List<Change> last) {
            return file().finish(first, file().table().without(path(), source()), last, result());
        }

        /** A mount that the file does not have is left alone. */
        Step removed(boolean withFolder) {
            if (line().isEmpty() || !path().startsWith("/")) return unlisted(List.of(), List.of());
            return unlisted(unmounting(), withFolder ? List.of(point().removeFolder()) : List.of());
        }

        List<Change> mounting() {
            FstabEntry wanted = entry();
            MountPoint point = point();
            if (point.mounted().isEmpty()) return List.of(point.mount(wanted));
            Optional<FstabEntry> old = line();
            boolean newSource =
                    old.filter(line -> !line.source().equals(wanted.source())).isPresent();
            if (newSource && !point.shows(wanted))
                return List.of(point.undoneByMounting(fstab(), point.replace(wanted, fstab())));
            Command remount = point.remount(wanted, fstab());
            if (old.isEmpty()) return List.of(remount);
            return old.get().options().equals(wanted.options())
                    ? List.of()
                    : List.of(point.undoneByRemounting(fstab(), remount));
        }

        Command ephemeral() {
            FstabEntry wanted = entry();
            MountPoint point = point();
            if (point.mounted().isEmpty()) return point.mount(wanted);
            if (point.shows(wanted)) return point.remount(wanted, fstab());
            throw new HostFailure("%s is mounted from %s, not from %s; unmount it first, with 'state: unmounted'"
                    .formatted(point.path(), point.mounted().get().source(), wanted.source()));
        }

        Command remounting() {
            MountPoint point = point();
            if (point.mounted().isEmpty()) {
                if (line().isEmpty()) throw HostFailure.missing(path() + " is neither mounted nor in " + fstab());
                return point.mountFrom(fstab());
            }
            Optional<String> options = Optional.of(options()).filter(given -> !given.equals("defaults"));
            if (options.isPresent() && arguments.isSecret(OPTS)) {
                throw new HostFailure("'state: remounted' would show the options on the host's command line;"
                        + " for secret ones, use 'mounted' or 'ephemeral'");
            }
            return point.refresh(fstab(), options);
        }

        List<Change> unmounting() {
            MountPoint point = point();
            if (point.mounted().isEmpty()) return List.of();
            return List.of(line().isPresent() ? point.undoneByMounting(fstab(), point.unmount()) : point.unmount());
        }

        Result result() {
            Result result = Result.ok()
                    .with("name", path())
                    .with("opts", arguments.isSecret(OPTS) ? Values.secret(Value.of(options())) : options())
                    .with("dump", arguments.get(DUMP).toString())
                    .with("passno", arguments.get(PASSNO).toString())
                    .with("fstab", arguments.get(FSTAB))
                    .with("backup_file", "")
                    .with("boot", arguments.get(BOOT) ? "yes" : "no");
            Result typed = arguments
                    .find(FSTYPE)
                    .map(type -> result.with("fstype", type))
                    .orElse(result);
            return source().map(source -> typed.with("src", source)).orElse(typed);
        }

        private FstabEntry entry() {
            if (source().isEmpty() || arguments.find(FSTYPE).isEmpty()) {
                throw new HostFailure("mount needs 'src' and 'fstype' when 'state' is "
                        + arguments.get(STATE).name().toLowerCase(Locale.ROOT));
            }
            return new FstabEntry(
                    source().get(),
                    path(),
                    arguments.get(FSTYPE),
                    options(),
                    arguments.get(DUMP).toString(),
                    arguments.get(PASSNO).toString());
        }

        private String options() {
            String given = arguments.find(OPTS).filter(text -> !text.isEmpty()).orElse("defaults");
            boolean atBoot = arguments.get(BOOT)
                    || !List.of(State.PRESENT, State.MOUNTED).contains(arguments.get(STATE));
            return atBoot || List.of(given.split(",")).contains("noauto") ? given : given + ",noauto";
        }

        private String path() {
            String written = arguments.get(PATH);
            return List.of("none", "swap").contains(written)
                    ? written
                    : HostPath.written(written, host).toString();
        }

        private Optional<String> source() {
            return arguments
                    .find(SRC)
                    .map(written -> written.startsWith("~") ? HostPath.expand(written, host) : written);
        }

        private MountPoint point() {
            if (!path().startsWith("/")) {
                throw new HostFailure("'" + path() + "' is no mount point; for swap, use 'state: present' or 'absent'");
            }
            return MountPoint.of(HostPath.of(path()), host);
        }

        private Optional<FstabEntry> line() {
            return file().table().find(path(), source());
        }

        private HostPath fstab() {
            return HostPath.written(arguments.get(FSTAB), host);
        }

        private FstabFile file() {
            PathState state = host.observe(PathQuery.content(fstab())).followed();
            return new FstabFile(state, arguments.get(BACKUP));
        }
    }
}
