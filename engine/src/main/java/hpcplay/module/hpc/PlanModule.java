package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Turns the nodes' surveys and the user's settings into the variable {@code cluster_plan}, or refuses them. It runs
 * once, on the head. Parameters that carry a role's variable have its name, so that messages do too.
 */
public final class PlanModule implements TaskModule {
    private static final Parameter<Value> GROUPS =
            Parameter.any("groups", "The inventory's groups.").required();
    private static final Parameter<List<String>> MEMBERS =
            Parameter.list("members", "All hosts of the cluster.").required();
    private static final Parameter<List<Value>> SURVEYS = Fields.sequence(
                    "surveys", "What slurm_survey found on those that this run reached.")
            .required();
    private static final Parameter<String> ROSTER_FILE = Parameter.text(
                    "roster_file", "Where the head keeps the last survey of each node.")
            .required();
    private static final Parameter<Map<String, Value>> BASE_SETTINGS = Fields.mapping(
                    "base_settings", "The keys of slurm.conf that depend on no machine.")
            .required();
    private static final Parameter<String> NAME = Parameter.of(
                    "cluster_name",
                    "The cluster's name.",
                    "up to 40 lower-case letters, digits, '-' and '_'",
                    value ->
                            Optional.of(PythonText.str(value)).filter(name -> name.matches("[a-z0-9][a-z0-9_-]{0,39}")))
            .required();
    private static final Parameter<String> NETWORK = network("cluster_network", "The network for Slurm's traffic.");
    private static final Parameter<String> STORAGE_NETWORK = network("storage_network", "The network for the shares.");
    private static final Parameter<List<Value>> PARTITIONS =
            Fields.sequence("slurm_partitions", "The partitions.").required();
    private static final Parameter<TimeLimit> INTERACTIVE_TIME = Parameter.of(
                    "slurm_interactive_max_time",
                    "The longest interactive job.",
                    "a time in quotes, such as '08:00:00'",
                    TimeLimit::of)
            .orElse(TimeLimit.NONE);
    private static final Parameter<List<String>> QOS_NAMES =
            Parameter.list("qos_names", "The QoS that a partition may name.").orElse(List.of());
    private static final Parameter<List<String>> ACCOUNT_NAMES = Parameter.list(
                    "account_names", "The accounts that a partition may name.")
            .orElse(List.of());
    private static final Parameter<Map<String, Value>> OVERRIDES =
            Fields.mapping("slurm_conf", "Keys that are laid over all others.").orElse(Map.of());
    private static final Parameter<Long> RESERVED_CORES =
            amount("slurm_head_reserved_cores", "Cores that a working head keeps back.");
    private static final Parameter<Long> RESERVED_MEMORY =
            amount("slurm_head_reserved_memory_mb", "Megabytes that a working head keeps back.");

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "slurm_plan",
                "Decide the addresses and the slurm.conf of a cluster.",
                GROUPS,
                MEMBERS,
                SURVEYS,
                ROSTER_FILE,
                BASE_SETTINGS,
                NAME,
                NETWORK,
                STORAGE_NETWORK,
                PARTITIONS,
                INTERACTIVE_TIME,
                QOS_NAMES,
                ACCOUNT_NAMES,
                OVERRIDES,
                Confinement.POLICY,
                RESERVED_CORES,
                RESERVED_MEMORY);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Groups groups = Groups.read(arguments.get(GROUPS), arguments.get(MEMBERS));

        HeadRecords.Found records =
                context.host().observe(new HeadRecords(arguments.get(ROSTER_FILE), stateFolder(arguments)));
        records.clusterName().ifPresent(saved -> refuseRenaming(saved, arguments.get(NAME)));
        GresPlan gres = new GresPlan(
                arguments.get(SURVEYS).stream().map(Node::from).toList(),
                records.nodes().orElse(List.of()),
                arguments.get(Confinement.POLICY));
        Roster roster = new Roster(
                groups,
                gres.nodes(),
                records,
                new Roster.Networks(
                        arguments.find(NETWORK).flatMap(Network::parse),
                        arguments.find(STORAGE_NETWORK).flatMap(Network::parse)));
        NodeLines.Reserve reserve =
                new NodeLines.Reserve(arguments.get(RESERVED_CORES), arguments.get(RESERVED_MEMORY));
        NodeLines nodeLines = new NodeLines(roster.workers(), roster.controllers(), reserve);
        ConfinementPlan confinement = new ConfinementPlan(arguments.get(Confinement.POLICY), roster.workers());
        SlurmSettings settings = settings(arguments, roster, nodeLines, confinement.confined());
        List<Partition> partitions = partitions(arguments, groups, settings).all();
        Value plan = new ClusterPlan(roster, settings, nodeLines, partitions, confinement, gres).value();
        return Step.done(Result.ok().directing(new Directive.SetVariables(Map.of("cluster_plan", plan))));
    }

    private static Partitions partitions(Arguments arguments, Groups groups, SlurmSettings settings) {
        Partitions declared = Partitions.read(arguments.get(PARTITIONS), groups.inventory());
        // A site may also name a slurmdbd of its own in slurm_conf, whose contents are not known here.
        if (groups.accounting().isPresent()) {
            declared.refuseUndeclared(arguments.get(QOS_NAMES), arguments.get(ACCOUNT_NAMES));
        } else if (settings.find("AccountingStorageType")
                .filter(type -> type.endsWith("slurmdbd"))
                .isEmpty()) {
            declared.refuseAccountingRules();
        }
        return groups.logins().isEmpty() ? declared : declared.withInteractive(arguments.get(INTERACTIVE_TIME));
    }

    private static SlurmSettings settings(Arguments arguments, Roster roster, NodeLines nodeLines, boolean confined) {
        SlurmSettings settings = new SlurmSettings(OVERRIDES.name());
        settings.set("ClusterName", Value.of(arguments.get(NAME)));
        settings.set("SlurmctldHost", Value.of(ClusterPlan.controllerHost(roster.head())));
        arguments.get(BASE_SETTINGS).forEach(settings::set);
        settings.set("DefMemPerCPU", Value.of(nodeLines.memoryPerCpu()));
        settings.set("ProctrackType", Value.of(confined ? "proctrack/cgroup" : "proctrack/linuxproc"));
        if (confined) settings.set("TaskPlugin", Value.of("task/cgroup,task/affinity"));
        roster.accounting().ifPresent(host -> {
            settings.set("AccountingStorageType", Value.of("accounting_storage/slurmdbd"));
            settings.set("AccountingStorageHost", Value.of(host.hostname()));
            settings.set("JobAcctGatherType", Value.of(confined ? "jobacct_gather/cgroup" : "jobacct_gather/linux"));
        });
        settings.override(arguments.get(OVERRIDES), roster.head().slurm());
        GresPlan.declare(roster.workers(), settings);
        return settings;
    }

    private static String stateFolder(Arguments arguments) {
        SlurmSettings settings = new SlurmSettings(OVERRIDES.name());
        arguments.get(BASE_SETTINGS).forEach(settings::set);
        arguments.get(OVERRIDES).forEach(settings::set);
        return settings.find("StateSaveLocation").orElse("/var/spool");
    }

    private static void refuseRenaming(String saved, String wanted) {
        if (!saved.equals(wanted)) {
            throw new HostFailure(
                    "cluster_name is '%s', but the head's saved jobs belong to '%s', and Slurm would not start; set cluster_name: %s"
                            .formatted(wanted, saved, saved));
        }
    }

    private static Parameter<String> network(String name, String help) {
        return Parameter.of(
                name,
                help + " It may be empty.",
                "an IPv4 network such as 10.0.0.0/24",
                value -> Optional.of(PythonText.str(value))
                        .filter(text -> text.isEmpty() || Network.parse(text).isPresent()));
    }

    private static Parameter<Long> amount(String name, String help) {
        return Parameter.of(
                        name,
                        help,
                        "a whole number, 0 or more",
                        value -> Values.asLong(value).filter(number -> number >= 0))
                .orElse(0L);
    }
}
