package hpcplay.module.hpc.storage;

import hpcplay.host.Host;
import hpcplay.host.file.HostPath;
import hpcplay.host.system.Mount;
import hpcplay.source.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds all that forbids mounting a share on a host, above all that the mount would hide something. */
record MountGuard(ShareOnHost here, Findings findings) {
    private static final Set<Folder.Kind> USABLE_SOURCE =
            Set.of(Folder.Kind.DIRECTORY, Folder.Kind.LINKED, Folder.Kind.ABSENT);
    private static final int MOST_NAMED = 5;

    /** Returns the data that the mount would hide. Unless that is about to be moved, it is refused. */
    Map<String, String> check() {
        checkSource();
        checkClient();
        HostPath path = here.path();
        Account account = here.state().account();
        if (here.folder().kind() == Folder.Kind.DEAD)
            findings.refuse("%s lies on a file system that does not answer.".formatted(path));
        if (account.home().equals(path)) {
            findings.refuse("%s is the home of %s itself. Share the folder above it.".formatted(path, account.name()));
        }
        List<Mount> within = here.state().mounts().mounts().stream()
                .filter(mount -> mount.point().isWithin(path))
                .toList();
        within.forEach(mount -> findings.refuse(
                "mounting %s would hide the mount %s. Move that elsewhere.".formatted(path, mount.point())));
        return within.isEmpty() && here.folder().kind() == Folder.Kind.DIRECTORY ? checkData(account.home()) : Map.of();
    }

    private void checkSource() {
        String source = here.wanted().source();
        here.siteLine()
                .filter(line -> !line.source().equals(source))
                .ifPresent(line -> findings.refuse(
                        "/etc/fstab has %s from %s, not from %s. Mount it, remove that line, or make it the entry's 'source'."
                                .formatted(here.path(), line.source(), source)));
        if (here.bindSource()
                .filter(folder -> !USABLE_SOURCE.contains(folder.kind()))
                .isPresent()) {
            findings.refuse(
                    "the source of %s, %s, is no folder, and cannot be made in one.".formatted(here.path(), source));
        }
    }

    private void checkClient() {
        Share share = here.share();
        HostState state = here.state();
        if (share.isNfs() && state.isContainer() && !state.kernelHas("nfs")) findings.hinder(HostState.NO_NFS);
        if (share.isBind() || state.hasHelper(share.type()) || state.kernelHas(share.type())) return;
        if (here.site().packagesFor(share).isEmpty()) {
            Set<String> known = here.site().clients().keySet();
            findings.refuse(
                    ("%s needs a client for '%s', which is not installed and not among the distribution's. Install it, or"
                                    + " name its 'packages' in the entry of cluster_shares%s")
                            .formatted(
                                    here.path(),
                                    share.type(),
                                    Spelling.nearest(share.type(), known)
                                            .filter(type -> !type.equals(share.type()))
                                            .map(type -> "; did you mean '" + type + "'?")
                                            .orElse(".")));
        }
    }

    private Map<String, String> checkData(HostPath home) {
        HostPath path = here.path();
        Host host = here.state().host();
        host.prefetch(List.of(new LocalData(path, home), new OpenFiles(path)));
        Map<String, String> data = host.observe(new LocalData(path, home));
        boolean moves = !data.isEmpty() && here.site().moving();
        if (!data.isEmpty() && !moves) {
            findings.refuse(
                    "mounting %s would hide %s. The playbook move-to-shares.yml, which 'hpcplay init' writes, moves that to the share; try it with --dry-run."
                            .formatted(
                                    path,
                                    Words.some(
                                            data.keySet().stream()
                                                    .map(path::resolve)
                                                    .toList(),
                                            MOST_NAMED,
                                            ", ")));
        }
        // The home is carried over under a login, so there only a file that is being written could lose anything.
        List<OpenFiles.Use> uses = host.observe(new OpenFiles(path)).stream()
                .filter(use -> use.file().isWithin(home) ? use.writing() : moves)
                .toList();
        if (!uses.isEmpty()) {
            findings.refuse("files that must go to the share are in use: %s. End those processes first."
                    .formatted(Words.some(uses, MOST_NAMED, ", ")));
        }
        return data;
    }
}
