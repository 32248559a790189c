package hpcplay.host.facts;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Map;
import java.util.TreeMap;

/**
 * A host's facts, by subset and then by name. One request reads them, nearly all from /proc and /sys. It touches no
 * mount, and waits for DNS for one second at most.
 *
 * @param localFolder where the site's own {@code *.fact} files are
 */
public record Facts(String localFolder) implements Observation<Map<String, Map<String, Object>>> {
    private static final String SCRIPT = """
            section() { printf '\\036%s\\n' "$1"; }
            section files
            LC_ALL=C grep -asH '' /etc/os-release /usr/lib/os-release /etc/debian_version /etc/machine-id \\
              /proc/sys/kernel/version /proc/sys/crypto/fips_enabled /proc/cmdline /proc/uptime /proc/meminfo \\
              /proc/self/status /proc/1/comm /proc/net/route /proc/net/if_inet6 /run/systemd/container \\
              /sys/fs/selinux/enforce /sys/fs/selinux/policyvers /etc/selinux/config \\
              /sys/hypervisor/type /sys/class/dmi/id/product_name \\
              /sys/class/dmi/id/product_version /sys/class/dmi/id/sys_vendor \\
              /sys/class/net/*/address /sys/class/net/*/mtu /sys/class/net/*/type /sys/class/net/*/operstate
            LC_ALL=C grep -sHE '^(processor|vendor_id|model name|physical id|cpu cores|siblings)' /proc/cpuinfo
            for path in /run/systemd/system /.dockerenv /run/.containerenv /sys/module/kvm; do
              [ ! -e $path ] || echo $path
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
              if [ -x "$path" ]; then timeout 10 "$path"; else cat "$path"; fi
            done
            section env; exec env -0""";

    @Override
    public Shell script() {
        return Shell.script(SCRIPT, localFolder);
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
        subsets.put("hardware", new HardwareFacts(survey).facts());
        subsets.put("network", new NetworkFacts(survey).facts());
        subsets.put("virtual", VirtualFacts.of(survey));
        return subsets;
    }
}
