package hpcplay.module.system;

import hpcplay.host.Change;
import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.MakeDirectory;
import hpcplay.host.Observation;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.system.KernelArgument;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** GRUB as Debian and Ubuntu set it up: a file of our own in /etc/default/grub.d, then {@code update-grub}. */
final class DebianGrub implements BootLoader {
    /** Named to be read last, because cloud images' files there replace whole settings. */
    private static final HostPath RULES = HostPath.of("/etc/default/grub.d/zz-hpcplay.cfg");

    @Override
    public List<Observation<?>> questions() {
        return List.of(new GrubSettings(), PathQuery.content(RULES));
    }

    @Override
    public Step converge(KernelRequest request, Host host, Result result) {
        GrubSettings.Found found = host.observe(new GrubSettings());
        boolean set = request.isMetBy(found.settings());
        if (set && found.generated() && found.entryMeets(request)) return Step.done(result);
        List<Change> changes = new ArrayList<>();
        List<KernelArgument> settings = found.settings();
        if (!set) {
            PathState file = host.observe(PathQuery.content(RULES));
            GrubRules rules =
                    GrubRules.read(file.exists() ? file.readable().text() : "").with(request, settings);
            changes.addAll(write(file, Content.of(rules.text())));
            settings = rules.appliedTo(settings);
        }
        changes.add(Command.of(Command.Kind.BOUNDED, Shell.of("update-grub"))
                .refreshing()
                .causing(new GrubSettings(), new GrubSettings.Found(settings, true, Optional.of(settings)))
                .described("kernel arguments", request + ", and regenerate " + GrubSettings.CONFIGURATION));
        return new Step.Apply(changes, outcomes -> {
            verify(request, host.observe(new GrubSettings()));
            return Step.done(result.changed(true));
        });
    }

    private static List<Change> write(PathState file, Content content) {
        if (file.parentExists()) return List.of(WriteFile.of(file, content));
        PathState folder = PathState.absent(RULES.parent(), file.surroundings());
        return List.of(
                new MakeDirectory(folder, folder.attributesAs(FileStatus.Kind.DIRECTORY)), WriteFile.of(file, content));
    }

    private static void verify(KernelRequest request, GrubSettings.Found found) {
        if (!request.isMetBy(found.settings())) {
            throw new HostFailure(
                    "cannot " + request + ": a file that is read after " + RULES + " overrides it; rename that file");
        }
        if (!found.entryMeets(request)) {
            throw new HostFailure("cannot " + request + ": the scripts in /etc/grub.d write it otherwise into "
                    + GrubSettings.CONFIGURATION);
        }
    }
}
