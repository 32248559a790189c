package hpcplay.module.hpc.accounting;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What accounting needs to know of the head. It travels to the accounting host as a module's result.
 *
 * @param members the users of each Unix group that an account names
 * @param enforcing whether a job needs an association already
 * @param clusterId the id in the controller's saved state, from Slurm 24.11 on
 */
record ControllerSurvey(
        Map<String, List<String>> members, List<Job> jobs, boolean enforcing, Optional<Long> clusterId) {
    /** One or more jobs. The account and QoS are empty where the job has none. */
    record Job(String user, String account, String qos, boolean pending) {}

    static final Parameter<Value> SURVEY =
            Parameter.any("survey", "What slurm_accounting_survey found.").required();
    static final Parameter<String> ENFORCE = Parameter.text(
                    "enforce", "AccountingStorageEnforce in the new slurm.conf; may be empty.")
            .orElse("");

    /** Whether this value of AccountingStorageEnforce turns away users who have no association. */
    static boolean enforces(String setting) {
        return Pattern.compile("(?i)\\b(all|associations|limits|qos|safe|wckeys|[123])\\b")
                .matcher(setting)
                .find();
    }

    static ControllerSurvey read(Arguments arguments) {
        Fields survey = new Fields("the survey", arguments.get(SURVEY));
        Fields groups = new Fields("the survey's groups", survey.get("members"));
        Map<String, List<String>> members = new LinkedHashMap<>();
        groups.names().forEach(group -> members.put(group, groups.texts(group)));
        List<Job> jobs = survey.items("jobs").stream()
                .map(entry -> new Fields("a job", entry))
                .map(job -> new Job(job.text("user"), job.text("account"), job.text("qos"), job.flag("pending")))
                .toList();
        return new ControllerSurvey(
                members,
                jobs,
                survey.flag("enforcing"),
                survey.find("cluster_id").flatMap(Values::asLong));
    }

    Value value() {
        List<Value> entries = jobs.stream()
                .map(job -> Fields.of(
                        "user", job.user(), "account", job.account(), "qos", job.qos(), "pending", job.pending()))
                .toList();
        return Fields.of(
                "members", members,
                "jobs", entries,
                "enforcing", enforcing,
                "cluster_id", clusterId.map(Values::from).orElse(Value.NONE));
    }
}
