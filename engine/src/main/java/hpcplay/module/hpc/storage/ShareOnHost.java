package hpcplay.module.hpc.storage;

import hpcplay.host.file.HostPath;
import hpcplay.host.system.FstabEntry;
import hpcplay.host.system.Mount;
import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One share, as one host has it. */
record ShareOnHost(Share share, Site site, HostState state) {
    /** Judges it, and gives what the role's tasks need to know. */
    Value inspect(Findings findings) {
        Standing standing = new StandingCheck(this, findings).standing();
        Map<String, String> data = standing == Standing.UNMOUNTED ? new MountGuard(this, findings).check() : Map.of();
        boolean ours = standing == Standing.UNMOUNTED || standing == Standing.MOUNTED;
        FstabEntry line = siteLine().orElse(wanted());
        return Fields.of(
                "path", path().toString(),
                "standing", standing.word(),
                "exported", share.isExported(),
                "own", site.serves(share),
                "source", line.source(),
                "type", line.type(),
                "options", line.options(),
                "unit", unit(),
                "keeps_line", ours && siteLine().isEmpty(),
                "packages", ours && !state.hasHelper(line.type()) ? site.packagesFor(share) : List.of(),
                "holds_home", ours && state.account().livesIn(path()),
                "answers", folder().kind() != Folder.Kind.DEAD,
                "mount_point", mounted().isPresent(),
                "mounted_type", mounted().map(Mount::type).orElse(""),
                "from_server", mounted().filter(site::isFromServer).isPresent(),
                "identity", folder().identity(),
                "folders", folderToSet(standing).stream().toList(),
                "data", data);
    }

    HostPath path() {
        return share.path();
    }

    FstabEntry wanted() {
        return site.lineFor(share);
    }

    Folder folder() {
        return state.folder(path());
    }

    Optional<Mount> mounted() {
        return state.mounts().at(path());
    }

    /** The line of /etc/fstab that an earlier run wrote. */
    Optional<FstabEntry> ownLine() {
        return line().filter(line -> line.hasOption(Site.MARK));
    }

    /** The line that the site wrote, which is never changed. */
    Optional<FstabEntry> siteLine() {
        return line().filter(line -> !line.hasOption(Site.MARK));
    }

    Optional<Folder> bindSource() {
        return share.source().filter(source -> share.isBind()).map(source -> state.folder(HostPath.of(source)));
    }

    private Optional<FstabEntry> line() {
        return state.fstab().find(path().toString(), Optional.empty());
    }

    /** Of the characters that a share's path may have, systemd escapes only the dash. */
    private String unit() {
        return path().relativeTo(HostPath.ROOT).replace("-", "\\x2d").replace('/', '-') + ".mount";
    }

    /** The folder behind the share, if this host must make it or set its mode. One that is in use keeps its mode. */
    private Optional<Value> folderToSet(Standing standing) {
        boolean served = standing == Standing.SERVED;
        Optional<Folder> behind =
                served ? Optional.of(folder()) : bindSource().filter(source -> standing == Standing.UNMOUNTED);
        String where = served ? path().toString() : wanted().source();
        String mode = share.mode().orElse(site.modeOf(path()));
        return behind.filter(found -> found.kind() != Folder.Kind.DEAD)
                .filter(found -> share.mode().isPresent() || !found.exists() || found.untouched())
                .map(found -> Fields.of("path", where, "mode", mode, "exists", found.exists()));
    }
}
