package hpcplay.module.hpc.storage;

import hpcplay.host.system.FstabEntry;
import hpcplay.host.system.Mount;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells how a share stands on a host, and what is wrong with a mount that is already there. */
record StandingCheck(ShareOnHost here, Findings findings) {
    private static final Pattern DISK_TYPE = Pattern.compile("btrfs|ext[234]|f2fs|overlay|ramfs|tmpfs|vfat|xfs|zfs");

    Standing standing() {
        if (here.folder().kind() == Folder.Kind.OTHER || here.folder().kind() == Folder.Kind.LINKED) {
            findings.refuse("%s is a file or is reached through a link. Make it a folder, or share another path."
                    .formatted(here.path()));
        }
        if (here.site().serves(here.share())) return onServer();
        return here.mounted().map(this::onClient).orElse(Standing.UNMOUNTED);
    }

    private Standing onServer() {
        if (here.mounted().isPresent()) {
            here.ownLine().ifPresent(this::refuseNewSource);
            return here.mounted().get().type().startsWith("nfs") ? Standing.FOREIGN : Standing.SERVED;
        }
        if (here.siteLine().isPresent()) {
            findings.refuse("%s is in /etc/fstab but is not mounted, so the bare folder would be exported. Mount it."
                    .formatted(here.path()));
        }
        return Standing.SERVED;
    }

    private Standing onClient(Mount mount) {
        FstabEntry wanted = here.wanted();
        Optional<FstabEntry> own = here.ownLine();
        boolean sameLine =
                own.filter(line -> line.source().equals(wanted.source())).isPresent();
        // Ceph and Gluster list a mount under another spelling of its source.
        boolean spelledOtherwise =
                sameLine && !here.share().isExported() && !here.share().isBind();
        if (mount.isFrom(wanted.source())
                || spelledOtherwise
                || here.bindSource().filter(here.folder()::isSameAs).isPresent()) {
            if (own.filter(line -> !line.options().equals(wanted.options())).isPresent()) {
                findings.warn("%s gets its new options at the next boot.".formatted(here.path()));
            }
        } else if (own.filter(line -> line.hasOption(here.site().serverMark())).isPresent()
                && here.share().isExported()) {
            findings.warn("%s stays mounted from %s until the next boot, which mounts %s."
                    .formatted(here.path(), mount.source(), wanted.source()));
        } else if (own.isPresent() && !sameLine) {
            refuseNewSource(own.get());
        } else {
            return mountedBySite(mount);
        }
        return Standing.MOUNTED;
    }

    private Standing mountedBySite(Mount mount) {
        if (!DISK_TYPE.matcher(mount.type()).matches()) {
            findings.warn("%s is mounted from %s, not %s, and is left alone."
                    .formatted(here.path(), mount.source(), here.wanted().source()));
            return Standing.FOREIGN;
        }
        if (!here.state().isContainer()) {
            Account account = here.state().account();
            findings.refuse(
                    "%s is the local disk %s, which no other node has. Take %1$s out of cluster_shares, or mount the disk elsewhere%s."
                            .formatted(
                                    here.path(),
                                    mount.source(),
                                    account.livesIn(here.path())
                                            ? " and copy " + account.home() + " back before you log out"
                                            : ""));
        }
        return Standing.UNPROVEN;
    }

    private void refuseNewSource(FstabEntry old) {
        findings.refuse(
                ("%s is mounted from %s, and a new source would hide that data. Copy it to the new one, and run once"
                                + " without this entry of cluster_shares, which unmounts it.")
                        .formatted(here.path(), old.source()));
    }
}
