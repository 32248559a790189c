package hpcplay.module.hpc.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import hpcplay.host.Host;
import hpcplay.module.hpc.Fields;
import hpcplay.module.hpc.Report;
import hpcplay.module.hpc.SlurmConf;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Whether a host finds and reaches the others. */
final class Reach {
    /** A port that this host must reach, and whether anything listens there while no job runs. */
    private record Door(String daemon, String node, String address, String port, boolean listens) {}

    /** 200 at a time. A refusal comes from a host that can be reached, unless its firewall rejects. */
    private static final String KNOCK = """
            echo '== shut'; count=0
            while read -r number address port; do
              { said=$(timeout 5 bash -c ': </dev/tcp/$1/$2' bash "$address" "$port" 2>&1 </dev/null) ||
                  case $said in *refused*) echo "$number refused" ;; *) echo "$number blocked" ;; esac; } &
              count=$((count + 1)); [ $((count % 200)) != 0 ] || wait
            done; wait""";

    private Reach() {}

    static List<Finding> names(Host host, SlurmConf config, String ownName) {
        Set<String> names = new LinkedHashSet<>(config.controllers().keySet());
        names.addAll(config.nodes().keySet());
        if (names.size() < 2) return List.of();
        names.add(ownName);
        Report found = host.observe(new Probe(Shell.script("""
                echo '== own'; briefly getent ahostsv4 {} | head -n 1
                echo '== hosts'; sed 's/#.*//' /etc/hosts | grep '^[[:space:]]*127[.]'""", ownName)));
        Set<String> listed = Set.copyOf(found.findAll("hosts", "\\s([^\\s.]+)"));
        return names.stream()
                .filter(name -> !name.equals("localhost"))
                .filter(name -> name.equals(ownName) ? found.text("own").startsWith("127.") : listed.contains(name))
                .map(name -> new Finding(
                        "loopback name",
                        (name.equals(ownName) ? "Its own name" : name)
                                + " resolves to a loopback address, which it then gives to the other nodes of a job.",
                        "Take the name off the 127.x line of /etc/hosts, and give it the node's cluster address."))
                .toList();
    }

    /** Each door that stayed shut, with its {@code daemon}, {@code node} and {@code port}. */
    static List<Value> shutDoors(Host host, SlurmConf config, boolean controller) {
        List<Door> doors = doors(config, controller);
        String list = IntStream.range(0, doors.size())
                .mapToObj(i ->
                        i + " " + doors.get(i).address() + " " + doors.get(i).port() + "\n")
                .collect(joining());
        Shell knocking = Shell.script("{} | {\n{}\n}", Shell.printing(list.getBytes(UTF_8)), Shell.script(KNOCK));
        List<String> shut = host.observe(new Probe(knocking)).lines("shut");
        return IntStream.range(0, doors.size())
                .filter(i -> shut.contains(i + " blocked") || (doors.get(i).listens() && shut.contains(i + " refused")))
                .mapToObj(doors::get)
                .map(door -> Fields.of("daemon", door.daemon(), "node", door.node(), "port", door.port()))
                .toList();
    }

    private static List<Door> doors(SlurmConf config, boolean controller) {
        List<Door> doors = new ArrayList<>();
        String controllerPort = first(config.setting("SlurmctldPort").orElse("6817"));
        config.controllers()
                .forEach((name, address) -> doors.add(new Door("slurmctld", name, address, controllerPort, true)));
        if (!controller) return doors;
        String workerPort = config.setting("SlurmdPort").orElse("6818");
        Optional<String> srunPort = config.setting("SrunPortRange").map(Reach::first);
        config.nodes().forEach((name, keys) -> {
            String address = keys.getOrDefault("NodeAddr", keys.getOrDefault("NodeHostname", name));
            doors.add(new Door("slurmd", name, address, keys.getOrDefault("Port", workerPort), true));
            srunPort.ifPresent(port -> doors.add(new Door("srun", name, address, port, false)));
        });
        if (config.setting("AccountingStorageType").orElse("").endsWith("slurmdbd")) {
            String name = config.setting("AccountingStorageHost").orElse("localhost");
            doors.add(new Door(
                    "slurmdbd",
                    name,
                    name,
                    config.setting("AccountingStoragePort").orElse("6819"),
                    true));
        }
        return doors;
    }

    private static String first(String range) {
        return range.split("-", 2)[0];
    }
}
