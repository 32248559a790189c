package hpcplay.module.mount;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How much of its device a file system takes, and the command that gives it the rest. */
record Extent(HostPath device, FilesystemType type) implements Observation<Extent.Found> {
    /** Sizes are in bytes, and the file system grows by whole blocks. */
    record Found(long size, long block, long room, boolean mounted) {
        static final Found FULL = new Found(0, 1, 0, false);

        boolean isFull() {
            return room - size < block;
        }
    }

    private static final long BTRFS_BLOCK = 4096;

    static boolean canGrow(FilesystemType type) {
        return type.isExt() || type == FilesystemType.XFS || type == FilesystemType.BTRFS || type == FilesystemType.LVM;
    }

    @Override
    public Shell script() {
        String details = switch (type) {
            case XFS -> "xfs_info \"${point:-$device}\"";
            case BTRFS -> "[ -z \"$point\" ] || btrfs filesystem usage -b \"$point\"";
            case LVM ->
                "pvs --noheadings --nameprefixes --units b --nosuffix -o pv_size,pe_start,vg_extent_size \"$device\"";
            default -> "tune2fs -l \"$device\"";
        };
        return Shell.script("""
                export LC_ALL=C
                device={} point=$({})
                if [ -b "$device" ]; then blockdev --getsize64 "$device"; else stat -Lc %s -- "$device"; fi || exit
                echo "${point:+mounted}"
                {}""", device, mountPoint(), Shell.script(details));
    }

    @Override
    public Found parse(Reply reply) {
        if (reply.lacksProgram())
            throw type.tool("tools for " + type.signature()).lack();
        if (!reply.succeeded()) throw new HostFailure("cannot measure " + device + ": " + reply.complaint());
        String text = reply.stdout();
        long room = number(text, "\\A(\\d+)");
        boolean mounted = text.lines().skip(1).findFirst().equals(Optional.of("mounted"));
        if (type == FilesystemType.BTRFS) {
            if (!mounted) throw unmounted();
            return new Found(number(text, "Device size:\\s*(\\d+)"), BTRFS_BLOCK, room, true);
        }
        if (type == FilesystemType.LVM) {
            long size = number(text, "PV_SIZE='(\\d+)") + number(text, "PE_START='(\\d+)");
            return new Found(size, Math.max(1, number(text, "EXTENT_SIZE='(\\d+)")), room, false);
        }
        long block = number(text, type.isExt() ? "^Block size:\\s*(\\d+)" : "^data .*bsize=(\\d+)");
        long count = number(text, type.isExt() ? "^Block count:\\s*(\\d+)" : "^data .* blocks=(\\d+)");
        return new Found(block * count, block, room, mounted);
    }

    Shell growing(Found found, Host host) {
        if (type.isExt()) return type.tool("resize2fs").on(host).arg(device);
        if (type == FilesystemType.LVM) return type.tool("pvresize").on(host).arg(device);
        if (!found.mounted()) throw unmounted();
        Shell grow =
                type == FilesystemType.XFS ? Shell.of("xfs_growfs") : Shell.of("btrfs", "filesystem", "resize", "max");
        return Shell.script("{} \"$({})\"", grow, mountPoint());
    }

    private Shell mountPoint() {
        return Shell.of("findmnt", "--noheadings", "--list", "--first-only", "--output", "TARGET", "--source")
                .arg(device);
    }

    private HostFailure unmounted() {
        return HostFailure.missing(type.signature() + " grows only while it is mounted; mount " + device + " first");
    }

    private long number(String text, String pattern) {
        Matcher matcher = Pattern.compile(pattern, Pattern.MULTILINE).matcher(text);
        if (!matcher.find()) throw new HostFailure("cannot find the size of " + device + " in: " + text.strip());
        return Long.parseLong(matcher.group(1));
    }
}
