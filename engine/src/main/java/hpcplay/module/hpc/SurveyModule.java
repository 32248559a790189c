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
import hpcplay.module.hpc.gres.GresSurvey;
import hpcplay.transport.Shell;
import hpcplay.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Measures one machine, and sets its variables {@code cluster_node} and {@code cluster_gpus}. */
public final class SurveyModule implements TaskModule {
    private static final Parameter<String> NAME =
            Parameter.text("name", "The host's name in the inventory.").required();
    private static final Parameter<String> TARGET = Parameter.text(
                    "target", "The name or address that the inventory connects to; empty for the local connection.")
            .orElse("");
    private static final Parameter<List<String>> INDEX_QUERY = Parameter.list(
                    "index_query", "A command that prints the package index's entry for Slurm.")
            .required();
    private static final Parameter<String> ASSUMED_VERSION = Parameter.text(
                    "assumed_version", "The Slurm version to plan for if none is installed or offered.")
            .required();
    private static final Parameter<List<String>> MEMORY_ARGUMENTS = Parameter.list(
                    "memory_arguments", "Kernel arguments that turn on memory and swap accounting.")
            .orElse(List.of());
    private static final Parameter<Long> MEMORY_PERCENT = Parameter.of(
                    "slurm_memory_percent",
                    "The share of the machine's memory that Slurm is told of.",
                    "a whole number from 1 to 100",
                    value -> Values.asLong(value).filter(percent -> percent >= 1 && percent <= 100))
            .required();
    private static final Parameter<Boolean> WORKER = Parameter.bool(
                    "worker", "Whether it runs jobs, so that its GPUs matter.")
            .orElse(true);
    static final Parameter<List<String>> FEATURES = Parameter.of(
                    "slurm_features",
                    "What jobs can ask for with --constraint, besides the architecture.",
                    "a list of words of letters, digits, '_', '.' and '-'",
                    value -> Optional.of(new Fields("the features", Fields.of("words", value)).words("words"))
                            .filter(words -> words.stream().allMatch(word -> word.matches("\\w[\\w.-]*"))))
            .orElse(List.of());

    @Override
    public ModuleSpec spec() {
        Stream<Parameter<?>> own = Stream.of(
                NAME,
                TARGET,
                INDEX_QUERY,
                ASSUMED_VERSION,
                MEMORY_ARGUMENTS,
                MEMORY_PERCENT,
                Confinement.POLICY,
                WORKER,
                FEATURES);
        return ModuleSpec.of(
                "slurm_survey",
                "Measure a machine for its place in a Slurm cluster.",
                Stream.concat(own, GresSurvey.PARAMETERS.stream()).toArray(Parameter<?>[]::new));
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        GresSurvey gres = new GresSurvey(arguments);
        Shell workerPart = arguments.get(WORKER) ? gres.probe() : Shell.of(":");
        Report report = context.host().observe(new NodeProbe(arguments.get(INDEX_QUERY), workerPart));
        GresSurvey.Found found = gres.read(report);
        return Step.done(Result.ok()
                .directing(new Directive.SetVariables(
                        Map.of("cluster_node", node(arguments, report, found).valueWithFindings())))
                .directing(new Directive.SetVariables(Map.of("cluster_gpus", found.forRoles()))));
    }

    private static Node node(Arguments arguments, Report report, GresSurvey.Found found) {
        Optional<SlurmVersion> installed = SlurmVersion.find(report.text("installed"));
        Optional<SlurmVersion> offered =
                report.find("offered", "^Version *: *(.*)").flatMap(SlurmVersion::find);
        SlurmVersion slurm =
                installed.or(() -> offered).orElseGet(() -> SlurmVersion.parse(arguments.get(ASSUMED_VERSION)));
        Node.Source uninstalled = offered.isPresent() ? Node.Source.OFFERED : Node.Source.ASSUMED;
        String hostname =
                report.find("hostname", "^([^.]+)").orElseThrow(() -> new HostFailure("the host has no name"));
        return new Node(
                arguments.get(NAME),
                hostname,
                report.text("fqdn").startsWith(hostname + ".") ? report.text("fqdn") : "",
                Addresses.measure(report, arguments.get(TARGET)),
                Hardware.measure(report, arguments.get(MEMORY_PERCENT)),
                slurm,
                installed.isPresent() ? Node.Source.INSTALLED : uninstalled,
                Confinement.assess(report, slurm, arguments.get(Confinement.POLICY), arguments.get(MEMORY_ARGUMENTS)),
                Stream.concat(report.lines("architecture").stream(), arguments.get(FEATURES).stream())
                        .distinct()
                        .toList(),
                found.gres(),
                found.findings());
    }
}
