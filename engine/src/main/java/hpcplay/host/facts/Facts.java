package hpcplay.host.facts;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A host's facts, by subset and then by name. One request reads them, nearly all from /proc and /sys. It waits for DNS,
 * and for the sizes of mounts, for one second each at most, unless the mounts are given longer.
 *
 * @param localFolder where the site's own {@code *.fact} files are
 * @param mountSeconds how long to wait for the sizes of mounts
 */
public record Facts(String localFolder, Storage storage, long mountSeconds)
        implements Observation<Map<String, Map<String, Object>>> {
    /** How far to look at mounts and disks. */
    public enum Storage {
        NONE,
        /** All are listed, but no file system that may have a server is touched. */
        LOCAL_SIZES,
        ALL_SIZES
    }

    private static final String SCRIPT = """
            section() { printf '\\n\\036%s\\n' "$1"; }
            section files
            LC_ALL=C grep -asH '' /etc/os-release /usr/lib/os-release /etc/debian_version /etc/machine-id \\
              /proc/sys/kernel/version /proc/sys/crypto/fips_enabled /proc/cmdline /proc/uptime /proc/meminfo \\
              /proc/self/status /proc/1/comm /proc/net/route /proc/net/if_inet6 /run/systemd/container \\
              /sys/fs/selinux/enforce /sys/fs/selinux/policyvers /etc/selinux/config \\
              /sys/hypervisor/type /etc/resolv.conf /etc/lsb-release /etc/ssh/ssh_host_*_key.pub {} \\
              /sys/class/net/*/address /sys/class/net/*/mtu /sys/class/net/*/type /sys/class/net/*/operstate
            LC_ALL=C grep -sHE '^(processor|vendor_id|model name|physical id|cpu cores|siblings|0{32} 00 )' \\
              /proc/cpuinfo /proc/net/ipv6_route
            for path in /run/systemd/system /.dockerenv /run/.containerenv /sys/module/kvm \\
              /sys/kernel/security/apparmor /usr/bin/lsb_release; do
              [ ! -e $path ] || echo $path
            done
            {}
            section python
            for name in bin/python3.13 bin/python3.12 bin/python3.11 bin/python3.10 bin/python3.9 bin/python3.8 \\
              bin/python3 libexec/platform-python; do
              if [ -x /usr/$name ]; then printf '%s ' /usr/$name; /usr/$name -V; break; fi
            done
            section uname; uname -snrm
            section date; LC_ALL=C date '+%s %N %z %Z'
            section account
            while read -r key real effective rest; do [ "$key" != Uid: ] || break; done </proc/self/status
            getent passwd "$effective"
            if command -v ip >/dev/null; then
              section addresses; ip -o -4 address show
            else
              section routing; cat /proc/net/fib_trie
            fi
            section names
            read -r name </proc/sys/kernel/hostname
            if entry=$(getent -s files hosts "$name"); then
              getent -s files hosts "${entry%% *}"
            else
              timeout 1 getent hosts "$name"
            fi
            for path in {}/*.fact; do
              [ -f "$path" ] || continue
              section "local ${path##*/}"
              if [ -x "$path" ]; then timeout 10 "$path"; else cat "$path"; fi ||
                { status=$?; section "failed local ${path##*/}"; echo $status; }
            done
            section env; exec env -0""";

    /** Continues the section of files. */
    private static final String STORAGE = """
            LC_ALL=C grep -asH '' /proc/mounts /proc/self/mountinfo /sys/block/*/size /sys/block/*/removable \\
              /sys/block/*/dm/name /sys/block/*/slaves/*/size /sys/block/*/*[0-9]/start /sys/block/*/*[0-9]/size \\
              /sys/block/*/device/vendor /sys/block/*/device/model /sys/block/*/device/serial \\
              /sys/block/*/device/sas_address /sys/block/*/device/sas_device_handle \\
              /sys/block/*/queue/rotational /sys/block/*/queue/scheduler /sys/block/*/queue/logical_block_size \\
              /sys/block/*/queue/discard_granularity /sys/block/*/queue/discard_max_hw_bytes
            section links
            [ ! -d /dev/disk ] ||
              QUOTING_STYLE=shell-always stat -c %N /dev/disk/by-id/* /dev/disk/by-uuid/* /dev/disk/by-label/*
            section sizes; timeout -s KILL {} sh -c {} sh {} 2>/dev/null""";

    /**
     * The shell's arguments gather the mounts of local disks, but for those that are reached through, or hidden by, one
     * that may have a server. Each other mount is asked by a process of its own, if at all, so that a dead one holds up
     * no other. A process that cannot even be killed is left with only the pipe to {@code tr}, and so cannot hold up
     * the reply. A user can name a mount, so its name must not start a section.
     */
    private static final String SIZES = """
            size() { stat -fc '%S %s %b %a %c %d %n' -- "$@"; }
            all=$1 served=
            set -f --
            while read -r device place type rest; do
              case $type in
                ext[234] | xfs | btrfs | f2fs | vfat | exfat | iso9660 | squashfs | erofs | zfs) ;;
                rootfs | overlay | tmpfs | devtmpfs) ;;
                *) [ "$place" = / ] || served="$served$place/ " ;;
              esac
            done </proc/mounts
            LC_ALL=C grep -aE '^([/\\\\]|[^ ]*:/)' /proc/mounts | {
              while read -r device place rest; do
                far=
                for above in $served; do case $place/ in "$above"*) far=yes ;; esac; done
                case $place in *\\\\*) place=$(printf "$(printf %s "$place" | sed s/%/%%/g)") ;; esac
                if [ -z "$far" ]; then set -- "$@" "$place"; elif [ "$all" = true ]; then size "$place" & fi
              done
              [ $# = 0 ] || size "$@"
            } | tr -d '\\036'""";

    @Override
    public boolean remembered() {
        return false;
    }

    @Override
    public Shell script() {
        List<String> firmware = HardwareFacts.DMI_FILES.stream()
                .map("/sys/class/dmi/id/"::concat)
                .toList();
        return Shell.script(
                SCRIPT,
                firmware,
                storage == Storage.NONE
                        ? Shell.of("true")
                        : Shell.script(STORAGE, mountSeconds, SIZES, storage == Storage.ALL_SIZES),
                localFolder);
    }

    @Override
    public Map<String, Map<String, Object>> parse(Reply reply) {
        if (!reply.succeeded() || reply.cut()) {
            throw new HostFailure("cannot gather facts: "
                    + (reply.cut() ? "they are too long" : reply.stderr().strip()));
        }
        Survey survey = new Survey(reply.stdout());
        Map<String, Map<String, Object>> subsets = new TreeMap<>(new SystemFacts(survey).subsets());
        subsets.put("local", Map.of("local", LocalFacts.of(survey)));
        subsets.putAll(new SoftwareFacts(survey).subsets());
        Map<String, Object> hardware = new HardwareFacts(survey).facts();
        if (storage != Storage.NONE) {
            DiskFacts disks = new DiskFacts(survey);
            hardware.putAll(disks.facts());
            hardware.put("mounts", MountFacts.of(survey, disks, storage));
        }
        subsets.put("hardware", hardware);
        subsets.put("network", new NetworkFacts(survey).facts());
        subsets.put("virtual", VirtualFacts.of(survey));
        return subsets;
    }
}
