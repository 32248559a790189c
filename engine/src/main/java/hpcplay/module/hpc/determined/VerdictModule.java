package hpcplay.module.hpc.determined;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Judges what the probes found, and prints the table. It asks no host. It returns the {@code rows} of the report, the
 * requirements that are {@code unmet}, and those of them that are {@code faults} of a run of site.yml.
 */
public final class VerdictModule implements TaskModule {
    private static final Parameter<String> ADMIN_NAME =
            Parameter.text("admin_name", "The admin node's name.").required();
    private static final Parameter<Value> CLOSED =
            Parameter.any("closed", "The result of the probe 'close'.").orElse(Value.NONE);
    private static final Parameter<Value> JOBS =
            Parameter.any("jobs", "The result of the probe 'jobs'.").orElse(Value.NONE);
    private static final Parameter<List<Value>> PBS_SERVERS = Fields.sequence(
                    "pbs_servers", "The results of the probe 'pbs_server'.")
            .orElse(List.of());
    private static final Parameter<List<String>> WORKERS =
            Parameter.list("workers", "The workers' names.").required();
    private static final Parameter<List<Value>> SURVEYS = Fields.sequence(
                    "surveys", "For each worker, the result of the probe 'worker'.")
            .required();
    private static final Parameter<List<Value>> REACHES = Fields.sequence(
                    "reaches", "For each worker, the result of the probe 'reach'.")
            .required();
    private static final String NOT_IN_RUN = "the host is not in this run";

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "determined_verdict",
                "Judge a cluster against Determined's needs.",
                ProbeModule.SETTINGS,
                ADMIN_NAME,
                ProbeModule.ADMIN,
                ProbeModule.OPENED,
                CLOSED,
                JOBS,
                PBS_SERVERS,
                WORKERS,
                SURVEYS,
                REACHES);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Cluster cluster = cluster(arguments);
        Verdict verdict = Verdict.on(cluster);

        return Step.done(Result.ok()
                .with("rows", verdict.report())
                .with("unmet", verdict.failures(cause -> true))
                .with("faults", verdict.failures(cluster.setup()::failsSiteYml))
                .directing(new Directive.Print(Table.of(verdict))));
    }

    private static Cluster cluster(Arguments arguments) {
        Value adminResult = arguments.get(ProbeModule.ADMIN);
        Answers admin = Answers.registered(adminResult, NOT_IN_RUN);
        String untried = admin.isEmpty() ? admin.absence() : "a dry run does not try it";
        List<String> names = arguments.get(WORKERS);
        List<Value> surveys = arguments.get(SURVEYS);
        List<Value> reaches = arguments.get(REACHES);
        return new Cluster(
                Setup.read(Settings.read(arguments.get(ProbeModule.SETTINGS)), adminResult),
                arguments.get(ADMIN_NAME),
                admin,
                arguments.get(PBS_SERVERS).stream()
                        .map(result -> Answers.registered(result, untried))
                        .filter(answers -> !answers.isEmpty())
                        .findFirst()
                        .orElse(Answers.none(untried)),
                Answers.registered(arguments.get(ProbeModule.OPENED), untried),
                Answers.registered(arguments.get(CLOSED), untried),
                Answers.registered(arguments.get(JOBS), untried),
                IntStream.range(0, names.size())
                        .mapToObj(index -> worker(names.get(index), surveys.get(index), reaches.get(index)))
                        .toList());
    }

    private static Cluster.Worker worker(String name, Value surveyResult, Value reachResult) {
        Answers survey = Answers.registered(surveyResult, NOT_IN_RUN);
        return new Cluster.Worker(
                name,
                survey,
                survey.isEmpty() ? survey : Answers.registered(reachResult, "the admin node was not measured"));
    }
}
