package hpcplay.module.system;

import hpcplay.host.Change;
import hpcplay.host.MakeDirectory;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathState;
import hpcplay.host.system.KernelArgument;
import hpcplay.transport.Shell;
import java.util.List;

/** GRUB as Debian and Ubuntu set it up: a file of our own in /etc/default/grub.d, then {@code update-grub}. */
final class DebianGrub extends GeneratedGrub {
    /** Named to be read last, because cloud images' files there replace whole settings. */
    private static final HostPath RULES = HostPath.of("/etc/default/grub.d/zz-hpcplay.cfg");

    DebianGrub() {
        super(GrubSettings.DEBIAN, Shell.of("update-grub"), RULES);
    }

    @Override
    Edit edit(PathState file, KernelRequest request, List<KernelArgument> settings) {
        GrubRules rules =
                GrubRules.read(file.exists() ? file.readable().text() : "").with(request, settings);
        return new Edit(write(file, Content.of(rules.text())), rules.appliedTo(settings));
    }

    @Override
    String whyUnmet() {
        return "a file that is read after " + RULES + " overrides it; rename that file";
    }

    private static List<Change> write(PathState file, Content content) {
        if (file.parentExists()) return List.of(WriteFile.of(file, content));
        PathState folder = PathState.absent(RULES.parent(), file.surroundings());
        return List.of(
                new MakeDirectory(folder, folder.attributesAs(FileStatus.Kind.DIRECTORY)), WriteFile.of(file, content));
    }
}
