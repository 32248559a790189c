package hpcplay.module.hpc.accounting;

import static java.util.Objects.requireNonNull;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Report;
import hpcplay.module.hpc.SlurmConf;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Returns the head's {@link ControllerSurvey} as {@code survey}. */
public final class AccountingSurveyModule implements TaskModule {
    /** The users who have the group, as a further or as their primary one. Empty if there is no such group. */
    record Members(String group) implements Observation<Optional<List<String>>> {
        private static final int NO_SUCH_KEY = 2;

        @Override
        public Shell script() {
            return Shell.script("""
                    entry=$(getent -- group {}) || exit
                    printf '%s\\n' "${entry##*:}" | tr , '\\n'
                    entry=${entry%:*}
                    getent passwd | awk -F: -v gid="${entry##*:}" '$4 == gid { print $1 }'""", group);
        }

        @Override
        public Optional<List<String>> parse(Reply reply) {
            if (reply.status() == NO_SUCH_KEY) return Optional.empty();
            if (!reply.succeeded()) throw new HostFailure(reply.complaint());
            return Optional.of(
                    reply.stdout().lines().filter(name -> !name.isEmpty()).toList());
        }
    }

    /** The controller's queue and settings. Its state lies where the present slurm.conf says, or the new one. */
    record Queue(String stateFolder) implements Observation<Report> {
        @Override
        public Shell script() {
            // A job's account is any text that its owner typed, so no line of the queue may pass for a heading.
            return Shell.script("""
                    config=$(cat /etc/slurm/slurm.conf 2>/dev/null)
                    state=$({})
                    [ -e "$state/clustername" ] || state={}
                    echo '== cluster'; cat -- "$state/clustername" 2>/dev/null; echo
                    echo '== has run'
                    if [ -n "$config" ] && [ -e "$state/job_state" ]; then echo yes; fi
                    if [ -n "$config" ] && [ -e "$state/clustername" ] && loaded=$(scontrol show config) &&
                      jobs=$(squeue --all --noheader --format='%u|%t|%q|%a'); then
                      config=$loaded
                      printf '== answers\\nyes\\n== jobs\\n'; printf '%s\\n' "$jobs" | sort -u | sed 's/^/ /'
                    fi
                    echo '== enforce'; printf '%s\\n' "$config" | sed -n 's/^AccountingStorageEnforce *= *//Ip'""", SlurmConf.SAYS_STATE_FOLDER, stateFolder);
        }

        @Override
        public Report parse(Reply reply) {
            if (!reply.succeeded()) throw new HostFailure(reply.complaint());
            return Report.parse(reply.stdout());
        }
    }

    private static final Parameter<String> STATE_FOLDER = Parameter.text(
                    "state_dir", "StateSaveLocation in the new slurm.conf.")
            .required();

    private static final Parameter<List<String>> NEW_GROUPS = Parameter.list(
                    "new_groups", "The names in cluster_groups, which the head may not have yet.")
            .orElse(List.of());

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "slurm_accounting_survey",
                "Read the head's groups, jobs and cluster id.",
                Declaration.VARIABLES,
                ControllerSurvey.ENFORCE,
                STATE_FOLDER,
                NEW_GROUPS);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Declaration declared = Declaration.read(arguments);
        Host host = context.host();
        Queue queue = new Queue(arguments.get(STATE_FOLDER));
        host.prefetch(Stream.<Observation<?>>concat(
                        Stream.of(queue), declared.groups().stream().map(Members::new))
                .toList());
        Report report = host.observe(queue);
        boolean enforcing = ControllerSurvey.enforces(report.text("enforce"));
        boolean startsEnforcing = !enforcing && ControllerSurvey.enforces(arguments.get(ControllerSurvey.ENFORCE));
        if (startsEnforcing && report.has("has run") && !report.has("answers")) {
            throw new HostFailure("the controller does not answer, so it is not known whose jobs enforcement would shut"
                    + " out; start slurmctld, or run once with slurm_accounting_enforce: false");
        }

        Result result = Result.ok();
        Map<String, List<String>> members = new LinkedHashMap<>();
        for (String group : declared.groups()) {
            Map<Boolean, List<String>> usable = members(group, declared, arguments.get(NEW_GROUPS), host)
                    .collect(Collectors.partitioningBy(Entries::isUserName));
            members.put(group, requireNonNull(usable.get(true)));
            for (String name : requireNonNull(usable.get(false))) {
                result = result.directing(
                        new Directive.Warn("'%s' of the group %s gets no account, because Slurm cannot store that name"
                                .formatted(name, group)));
            }
        }
        Optional<Long> clusterId = report.find("cluster", "\\|([1-9]\\d{0,4})$").map(Long::parseLong);
        return Step.done(
                result.with("survey", new ControllerSurvey(members, jobs(report), enforcing, clusterId).value()));
    }

    /** The group's members as they will be once {@code cluster_users} is in place. */
    private static Stream<String> members(String group, Declaration declared, List<String> newGroups, Host host) {
        Set<String> members = new TreeSet<>();
        Optional<List<String>> known = host.observe(new Members(group));
        known.ifPresent(members::addAll);
        for (Declaration.Person person : declared.people()) {
            if (person.groups().contains(group)) members.add(person.name());
            if (!person.present()) members.remove(person.name());
        }
        if (known.isEmpty() && members.isEmpty() && !newGroups.contains(group)) {
            throw new HostFailure(("slurm_accounts takes members from the group '%s', which the head does not know"
                            + " and neither cluster_users nor cluster_groups names")
                    .formatted(group));
        }
        return members.stream();
    }

    private static List<ControllerSurvey.Job> jobs(Report report) {
        return report.lines("jobs").stream()
                .map(line -> line.strip().replace("(null)", "").split("\\|", 4))
                .filter(columns -> columns.length == 4)
                .map(columns -> new ControllerSurvey.Job(
                        columns[0], columns[3].toLowerCase(Locale.ROOT), columns[2], columns[1].equals("PD")))
                .toList();
    }
}
