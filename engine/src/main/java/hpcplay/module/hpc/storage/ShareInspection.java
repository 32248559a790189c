package hpcplay.module.hpc.storage;

import hpcplay.host.file.HostPath;
import hpcplay.host.system.FstabEntry;
import hpcplay.host.system.Mount;
import hpcplay.module.hpc.Fields;
import hpcplay.source.Spelling;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Judges one share on one host: how it stands, and what forbids mounting it. */
final class ShareInspection {
    private static final Pattern DISK_TYPE = Pattern.compile("btrfs|ext[234]|f2fs|overlay|ramfs|tmpfs|vfat|xfs|zfs");
    private static final Set<Folder.Kind> USABLE_SOURCE =
            Set.of(Folder.Kind.DIRECTORY, Folder.Kind.LINKED, Folder.Kind.ABSENT);
    private static final int MOST_NAMED = 5;

    private final Share share;
    private final Site site;
    private final HostState state;
    private final Findings findings;
    private final HostPath path;
    private final FstabEntry wanted;
    private final Folder folder;
    private final Optional<FstabEntry> siteLine;

    ShareInspection(Share share, Site site, HostState state, Findings findings) {
        this.share = share;
        this.site = site;
        this.state = state;
        this.findings = findings;
        this.path = share.path();
        this.wanted = site.lineFor(share);
        this.folder = state.folder(path);
        this.siteLine = line().filter(line -> !line.hasOption(Site.MARK));
    }

    Value inspect() {
        Standing standing = standing();
        if (standing == Standing.UNMOUNTED) checkMountable();
        boolean ours = standing == Standing.UNMOUNTED || standing == Standing.MOUNTED;
        FstabEntry line = siteLine.orElse(wanted);
        return Fields.of(
                "path", path.toString(),
                "standing", standing.word(),
                "exported", share.isExported(),
                "own", site.serves(share),
                "source", line.source(),
                "type", line.type(),
                "options", line.options(),
                "unit", path.relativeTo(HostPath.ROOT).replace("-", "\\x2d").replace('/', '-') + ".mount",
                "keeps_line", ours && siteLine.isEmpty(),
                "packages", ours && !state.hasHelper(line.type()) ? site.packagesFor(share) : List.of(),
                "holds_home", ours && state.account().livesIn(path),
                "answers", folder.kind() != Folder.Kind.DEAD,
                "mount_point", state.mounts().at(path).isPresent(),
                "identity", folder.identity(),
                "folders", folders(standing),
                "data", standing == Standing.UNMOUNTED ? data() : Map.of());
    }

    private Optional<FstabEntry> line() {
        return state.fstab().find(path.toString(), Optional.empty());
    }

    private Standing standing() {
        if (folder.kind() == Folder.Kind.OTHER || folder.kind() == Folder.Kind.LINKED) {
            findings.refuse(
                    "%s is a file or is reached through a link. Make it a folder, or share another path.", path);
        }
        Optional<Mount> mounted = state.mounts().at(path);
        if (site.serves(share)) return onServer(mounted);
        if (mounted.isEmpty()) return Standing.UNMOUNTED;
        Mount mount = mounted.get();
        if (mount.isFrom(wanted.source())
                || bindSource().filter(folder::isSameAs).isPresent()) return Standing.MOUNTED;
        if (line().isPresent() && siteLine.isEmpty()) return mountedEarlier(mount);
        if (isDisk(mount) && !state.isContainer()) {
            findings.refuse(
                    "%s is the local disk %s, which no other node has. Take %1$s out of cluster_shares, or mount the"
                            + " disk elsewhere%s.",
                    path,
                    mount.source(),
                    state.account().livesIn(path)
                            ? " and copy " + state.account().home() + " back at once"
                            : "");
        }
        if (!isDisk(mount))
            findings.warn("%s is mounted from %s, not %s, and is left alone.", path, mount.source(), wanted.source());
        return isDisk(mount) ? Standing.UNPROVEN : Standing.FOREIGN;
    }

    private Standing onServer(Optional<Mount> mounted) {
        if (mounted.isPresent()
                && line().filter(line -> line.hasOption(Site.MARK)).isPresent()) return otherSource(mounted.get());
        if (mounted.isEmpty() && siteLine.isPresent()) {
            findings.refuse(
                    "%s is in /etc/fstab but is not mounted, so the bare folder would be exported. Mount it.", path);
        }
        return mounted.filter(mount -> mount.type().startsWith("nfs")).isPresent() ? Standing.FOREIGN : Standing.SERVED;
    }

    /** An earlier run mounted it from another source, which may be the same server at another address. */
    private Standing mountedEarlier(Mount mount) {
        if (folder.kind() == Folder.Kind.DEAD && line().orElseThrow().source().equals(wanted.source()))
            return Standing.MOUNTED;
        if (!share.isExported() || !line().orElseThrow().hasOption(site.serverMark())) return otherSource(mount);
        findings.warn(
                "%s stays mounted from %s until the next boot, which mounts %s.",
                path, mount.source(), wanted.source());
        return Standing.MOUNTED;
    }

    private Standing otherSource(Mount mount) {
        findings.refuse(
                "%s is mounted from %s, and a new source would hide that data. Copy it to the new one, and run once"
                        + " without this entry of cluster_shares, which unmounts it.",
                path, line().map(FstabEntry::source).orElse(mount.source()));
        return Standing.MOUNTED;
    }

    private void checkMountable() {
        siteLine.filter(line -> !line.source().equals(wanted.source()))
                .ifPresent(line -> findings.refuse(
                        "/etc/fstab has %s from %s, not from %s. Mount it, remove that line, or make it the entry's 'source'.",
                        path, line.source(), wanted.source()));
        mountsWithin()
                .forEach(mount -> findings.refuse(
                        "mounting %s would hide the mount %s. Move that elsewhere.", path, mount.point()));
        if (folder.kind() == Folder.Kind.DEAD) findings.refuse("%s lies on a file system that does not answer.", path);
        if (state.account().home().equals(path)) {
            findings.refuse(
                    "%s is the home of %s itself. Share the folder above it.",
                    path, state.account().name());
        }
        if (bindSource()
                .filter(source -> !USABLE_SOURCE.contains(source.kind()))
                .isPresent()) {
            findings.refuse("the source of %s, %s, is no folder, and cannot be made in one.", path, wanted.source());
        }
        checkClient();
    }

    private void checkClient() {
        String type = share.type();
        if (share.isNfs() && state.isContainer() && !state.kernelHas("nfs")) {
            findings.obstacles().add(HostState.NO_NFS);
        } else if (!share.isBind()
                && !state.hasHelper(type)
                && !state.kernelHas(type)
                && site.packagesFor(share).isEmpty()) {
            findings.refuse(
                    "%s needs a client for '%s', and the distribution has none that hpcplay knows. Install it, or name"
                            + " its 'packages' in the entry of cluster_shares.%s",
                    path, type, Spelling.suggestion(type, site.clients().keySet()));
        }
    }

    /** The data that is to be moved; in any other run it is refused. */
    private Map<String, String> data() {
        if (folder.kind() != Folder.Kind.DIRECTORY || !mountsWithin().isEmpty()) return Map.of();
        HostPath home = state.account().home();
        state.host().prefetch(List.of(new LocalData(path, home), new OpenFiles(path)));
        Map<String, String> data = state.host().observe(new LocalData(path, home));
        if (!data.isEmpty() && !site.moving()) {
            findings.refuse(
                    "mounting %s would hide %s. The playbook move-to-shares.yml moves that to the share; try it with --dry-run.",
                    path, Words.some(data.keySet().stream().map(path::resolve).toList(), MOST_NAMED, ", "));
        }
        List<OpenFiles.Use> uses = state.host().observe(new OpenFiles(path)).stream()
                .filter(use -> use.file().isWithin(home) ? use.writing() : site.moving() && !data.isEmpty())
                .toList();
        if (!uses.isEmpty()) {
            findings.refuse(
                    "files that must go to the share are in use: %s. End those processes first.",
                    Words.some(uses, MOST_NAMED, ", "));
        }
        return data;
    }

    private List<Mount> mountsWithin() {
        return state.mounts().mounts().stream()
                .filter(mount -> mount.point().isWithin(path))
                .toList();
    }

    /** The folder behind the share, if this host must make it or set its mode. */
    private List<Value> folders(Standing standing) {
        boolean served = standing == Standing.SERVED;
        if (!served && (!share.isBind() || standing != Standing.UNMOUNTED)) return List.of();
        Folder behind = served ? folder : bindSource().orElseThrow();
        if (share.mode().isEmpty() && !behind.identity().isEmpty() && !behind.untouched()) return List.of();
        String usual = PythonText.str(site.modes().getOrDefault(path.toString(), Value.of("0755")));
        return List.of(Fields.of(
                "path",
                served ? path.toString() : wanted.source(),
                "mode",
                share.mode().orElse(usual),
                "exists",
                !behind.identity().isEmpty()));
    }

    private Optional<Folder> bindSource() {
        return share.source().filter(source -> share.isBind()).map(source -> state.folder(HostPath.of(source)));
    }

    private static boolean isDisk(Mount mount) {
        return DISK_TYPE.matcher(mount.type()).matches();
    }
}
