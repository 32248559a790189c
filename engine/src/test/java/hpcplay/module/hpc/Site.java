package hpcplay.module.hpc;

import hpcplay.playbook.Layers;
import hpcplay.source.Yaml;
import hpcplay.template.RenderOptions;
import hpcplay.template.SearchPath;
import hpcplay.template.Templar;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Plans a cluster of stand-ins with the shipped roles' own defaults and templates. The first server is the head. */
final class Site {
    private static final Path ROLES = Path.of("../roles");
    private static final List<String> VARIABLE_FILES = List.of(
            "cluster/defaults",
            "cluster_plan/defaults",
            "cluster_plan/vars",
            "slurm_install/defaults",
            "slurm_config/defaults");
    private static final List<String> PASSED_ON = List.of(
            "cluster_name",
            "cluster_network",
            "storage_network",
            "slurm_partitions",
            "slurm_interactive_max_time",
            "slurm_conf",
            "slurm_confinement",
            "slurm_head_reserved_cores",
            "slurm_head_reserved_memory_mb");

    private final List<Server> reached;
    private final Map<String, List<String>> groups = new LinkedHashMap<>();
    private final Map<String, Value> variables = new HashMap<>();
    private String headRecords = "";

    Site(List<Server> servers) {
        reached = new ArrayList<>(servers);
        List<String> names = servers.stream().map(Server::name).toList();
        groups.put("all", names);
        groups.put("head", names.subList(0, 1));
        groups.put("workers", names);
        for (String folder : VARIABLE_FILES) {
            Value written = Yaml.load(ROLES.resolve(folder + "/main.yml"), (origin, problem) -> {})
                    .value();
            variables.putAll(((Value.Dict) written).fields());
        }
    }

    static Site of(Server... servers) {
        return new Site(List.of(servers));
    }

    static Site ofThree() {
        return of(Server.number(1), Server.number(2), Server.number(3));
    }

    Site group(String name, String... hosts) {
        groups.put(name, List.of(hosts));
        return this;
    }

    Site setting(String yaml) {
        variables.putAll(((Value.Dict) Yaml.parseData(yaml, "settings")).fields());
        return this;
    }

    Site notReaching(String name) {
        reached.removeIf(server -> server.name().equals(name));
        return this;
    }

    /** Gives the head what a run of the earlier site left there. */
    Site after(Site earlier) {
        return headHas("== roster\n" + earlier.plan().text("roster") + "\n== configured\nyes\n");
    }

    Site headHas(String records) {
        headRecords = records;
        return this;
    }

    Fields plan() {
        return new Fields("the plan", planValue());
    }

    List<String> notes() {
        return plan().texts("notes");
    }

    /** The lines that Slurm reads. */
    List<String> slurmConf() {
        return render("slurm.conf.j2", reached.get(0));
    }

    List<String> slurmConf(String start) {
        return slurmConf().stream().filter(line -> line.startsWith(start)).toList();
    }

    List<String> render(String template, Server server) {
        Map<String, Value> known = Map.of("cluster_plan", planValue(), "cluster_node", server.survey());
        Value text =
                templar().render(ROLES.resolve("slurm_config/templates/" + template), RenderOptions.DEFAULT, known);
        return PythonText.str(text)
                .lines()
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList();
    }

    private Value planValue() {
        Map<String, Object> arguments = new HashMap<>();
        PASSED_ON.forEach(name -> arguments.put(name, resolved(name)));
        arguments.put("base_settings", resolved("cluster_plan_base_settings"));
        arguments.put("qos_names", List.of("normal", "Short"));
        arguments.put("account_names", List.of("physics", "biology"));
        arguments.put("groups", groups);
        arguments.put("members", groups.get("all"));
        arguments.put("surveys", reached.stream().map(Server::survey).toList());
        arguments.put("roster_file", "/etc/slurm/nodes.json");
        return new ScriptedMachine().answering(HeadRecords.class, headRecords).variableFrom("slurm_plan", arguments);
    }

    private Value resolved(String name) {
        return templar().resolve(Optional.ofNullable(variables.get(name)).orElseThrow());
    }

    private Templar templar() {
        variables.put("groups", Values.from(groups));
        return templar(variables);
    }

    static Templar templar(Map<String, Value> variables) {
        return new Templar(new Layers(List.of(variables)), new SearchPath(List.of()));
    }
}
