package hpcplay.module.hpc.firewall;

import hpcplay.host.Change;
import hpcplay.host.Host;
import hpcplay.host.MakeDirectory;
import hpcplay.host.Remove;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The changes that bring a firewall's files in line with the rules, and how those files are now. */
record RuleFiles(List<PathState> before, List<Change> changes) {
    static RuleFiles of(BackEnd backEnd, RuleSet rules, Host host) {
        List<PathState> before = new ArrayList<>();
        List<Change> changes = new ArrayList<>();
        Set<HostPath> folders = new HashSet<>();
        for (HostPath path : backEnd.files()) {
            PathState file = host.observe(PathQuery.content(path)).followed();
            String old = file.exists() ? file.readable().text() : "";
            String wanted = backEnd.content(path, old, rules);
            if (wanted.equals(old)) continue;
            before.add(file);
            if (!file.parentExists()) changes.addAll(missingFolders(file.path().parent(), folders, host));
            changes.add(
                    wanted.isEmpty()
                            ? new Remove(file.path(), file.existing())
                            : WriteFile.of(file, Content.of(wanted)));
        }
        return new RuleFiles(before, changes);
    }

    /** A dry run on a bare host has none of the package's folders, and should still show the rules. */
    private static List<Change> missingFolders(HostPath path, Set<HostPath> made, Host host) {
        PathState folder = host.observe(PathQuery.status(path));
        if (folder.exists() || !made.add(path)) return List.of();
        List<Change> changes = new ArrayList<>(missingFolders(path.parent(), made, host));
        changes.add(new MakeDirectory(folder, folder.attributesAs(FileStatus.Kind.DIRECTORY)));
        return changes;
    }
}
