package hpcplay.module.hpc;

import hpcplay.value.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A stand-in for a machine: what its commands print. It starts as a server with cgroup v2, GRUB and Slurm 24.11. */
final class Server {
    private final Map<String, String> output = new LinkedHashMap<>();
    private final Map<String, Object> arguments = new HashMap<>();

    Server(String name, String address) {
        arguments.put("name", name);
        arguments.put("target", address);
        arguments.put("index_query", List.of("true"));
        arguments.put("assumed_version", "23.11.4");
        arguments.put("memory_arguments", List.of("cgroup_enable=memory", "swapaccount=1"));
        arguments.put("slurm_memory_percent", 95);
        addresses(address + "/24");
        shape(2, 8, 2, 65_000_000);
        slurm("24.11.5");
        printing("hostname", name);
        printing("cgroup mounts", "cgroup2 /sys/fs/cgroup cgroup2 rw,nosuid,nodev,noexec,relatime 0 0");
        printing("cgroup controllers", "cpuset cpu io memory hugetlb pids rdma misc");
        printing("cgroup membership", "0::/user.slice/user-1000.slice/session-1.scope");
        printing("grub", "/usr/sbin/update-grub");
    }

    /** {@code node07}, at 10.0.0.7. */
    static Server number(int number) {
        return new Server("node%02d".formatted(number), "10.0.0." + number);
    }

    Server printing(String heading, String text) {
        output.put(heading, text);
        return this;
    }

    Server given(String parameter, Object value) {
        arguments.put(parameter, value);
        return this;
    }

    /** They are on eth0, eth1 and so on. */
    Server addresses(String... networks) {
        StringBuilder lines = new StringBuilder("1: lo    inet 127.0.0.1/8 scope host lo\\       valid_lft forever\n");
        for (int i = 0; i < networks.length; i++) {
            lines.append("%d: eth%d    inet %s scope global eth%d\\       valid_lft forever%n"
                    .formatted(i + 2, i, networks[i], i));
        }
        return printing("addresses", lines.toString());
    }

    Server shape(int sockets, int cores, int threads, long kilobytes) {
        printing("memory", "MemTotal:       " + kilobytes + " kB");
        return printing(
                "slurmd",
                "NodeName=x CPUs=%d Boards=1 SocketsPerBoard=%d CoresPerSocket=%d ThreadsPerCore=%d RealMemory=%d%nUpTime=0-00:14:45"
                        .formatted(sockets * cores * threads, sockets, cores, threads, kilobytes / 1024));
    }

    Server slurm(String version) {
        return printing("installed", "slurm-wlm " + version);
    }

    Server cgroupVersion1(String... controllers) {
        StringBuilder mounts = new StringBuilder("""
                tmpfs /sys/fs/cgroup tmpfs ro,nosuid,nodev,noexec,mode=755 0 0
                cgroup2 /sys/fs/cgroup/unified cgroup2 rw,nosuid,nodev,noexec,relatime 0 0
                """);
        for (String name : controllers) {
            mounts.append(
                    "cgroup /sys/fs/cgroup/%s cgroup rw,nosuid,nodev,noexec,relatime,%s 0 0%n".formatted(name, name));
        }
        printing("cgroup controllers", "");
        printing("cgroup membership", "4:memory:/user.slice\n0::/user.slice");
        return printing("cgroup mounts", mounts.toString());
    }

    Server wholeCgroupVersion1() {
        return cgroupVersion1("cpuset", "memory", "devices", "freezer", "cpu,cpuacct");
    }

    Server container() {
        return printing("container", "yes").printing("cgroup controllers", "");
    }

    String name() {
        return String.valueOf(arguments.get("name"));
    }

    Value survey() {
        StringBuilder text = new StringBuilder();
        output.forEach((heading, lines) -> text.append("== " + heading + "\n" + lines + "\n"));
        return new ScriptedMachine()
                .answering(NodeProbe.class, text.toString())
                .variableFrom("slurm_survey", arguments);
    }

    Node node() {
        return Node.from(survey());
    }
}
