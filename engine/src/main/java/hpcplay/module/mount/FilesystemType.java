package hpcplay.module.mount;

import java.util.List;
import java.util.Locale;

/** The file systems that can be made, with the program that makes each and its flags for asking no questions. */
enum FilesystemType {
    BCACHEFS("mkfs.bcachefs", "bcachefs-tools", "--force"),
    BTRFS("mkfs.btrfs", "btrfs-progs", "-f"),
    EXT2("mkfs.ext2", "e2fsprogs", "-F"),
    EXT3("mkfs.ext3", "e2fsprogs", "-F"),
    EXT4("mkfs.ext4", "e2fsprogs", "-F"),
    EXT4DEV("mkfs.ext4", "e2fsprogs", "-F"),
    F2FS("mkfs.f2fs", "f2fs-tools", "-f"),
    LVM("pvcreate", "lvm2", "-f"),
    OCFS2("mkfs.ocfs2", "ocfs2-tools", "-Fx"),
    REISERFS("mkfs.reiserfs", "reiserfsprogs", "-q"),
    SWAP("mkswap", "util-linux", "-f"),
    VFAT("mkfs.vfat", "dosfstools", ""),
    XFS("mkfs.xfs", "xfsprogs", "-f");

    private final String maker;
    private final String suppliedBy;
    private final String force;

    FilesystemType(String maker, String suppliedBy, String force) {
        this.maker = maker;
        this.suppliedBy = suppliedBy;
        this.force = force;
    }

    Tool maker() {
        return tool(maker);
    }

    Tool tool(String program) {
        return new Tool(program, suppliedBy);
    }

    List<String> force() {
        return force.isEmpty() ? List.of() : List.of(force);
    }

    boolean isExt() {
        return name().startsWith("EXT");
    }

    /** As blkid calls it. */
    String signature() {
        return this == LVM ? "LVM2_member" : name().toLowerCase(Locale.ROOT).replace("ext4dev", "ext4");
    }

    boolean matches(String found) {
        return signature().equals(found.replace("ext4dev", "ext4"));
    }
}
