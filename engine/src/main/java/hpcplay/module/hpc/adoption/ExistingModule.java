package hpcplay.module.hpc.adoption;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.DaemonPrograms;
import hpcplay.module.hpc.Fields;
import hpcplay.module.hpc.JobsModule;
import hpcplay.module.hpc.Report;
import hpcplay.module.hpc.SlurmConf;
import hpcplay.source.InputException;
import hpcplay.source.Json;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Tells what Slurm a host has already: the version of its {@code package}, the {@code unpackaged} daemons, whether it is
 * {@code configured} and {@code hand_built}, whether a run has {@code recorded} the nodes there, the ids of its running {@code jobs}, and the
 * variables that are {@code kept} from a cluster that was built by hand.
 */
public final class ExistingModule implements TaskModule {
    private static final Parameter<String> PACKAGE_QUERY = Parameter.text(
                    "package_query", "Shell text that prints the version of Slurm's installed packages.")
            .required();
    private static final Parameter<String> ROSTER_FILE = Parameter.text(
                    "roster_file", "Where a head keeps the last survey of each node.")
            .required();
    private static final Parameter<String> KEPT_FILE = Parameter.text(
                    "kept_file", "Where a node keeps the variables of an adopted cluster.")
            .required();

    private static final long FORMAT = 1;

    record Probe(String packageQuery, String rosterFile, String keptFile) implements Observation<Report> {
        private static final String SCRIPT = """
                export LC_ALL=C
                echo '== package'; sh -c {}
                echo '== programs'; {}
                echo '== jobs'; for title in $({}); do tr -d '\\0' <"$title"; echo; done
                echo '== recorded'; [ ! -e {} ] || echo yes
                echo '== kept'; cat -- {}
                echo; echo '== configured'; {}
                echo '== ours'; grep -m 1 '^# Written by hpcplay' /etc/slurm/slurm.conf
                echo '== ids'; getent passwd slurm | sed 's/^/user:/'; getent group slurm | sed 's/^/group:/'
                exit 0""";

        @Override
        public Shell script() {
            return Shell.script(
                    SCRIPT,
                    packageQuery,
                    DaemonPrograms.PATHS,
                    JobsModule.FIND_STEPS,
                    rosterFile,
                    keptFile,
                    SlurmConf.SAYS_IF_CONFIGURED);
        }

        @Override
        public Report parse(Reply reply) {
            return Report.parse(reply.stdout());
        }
    }

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "slurm_existing", "Tell what Slurm a host has already.", PACKAGE_QUERY, ROSTER_FILE, KEPT_FILE);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        Report report = host.observe(
                new Probe(arguments.get(PACKAGE_QUERY), arguments.get(ROSTER_FILE), arguments.get(KEPT_FILE)));
        boolean handBuilt = report.has("configured") && !report.has("recorded") && !report.has("ours");
        Value kept = report.has("kept")
                ? stored(report.text("kept"), arguments.get(KEPT_FILE))
                : handBuilt ? found(host.observe(new SlurmConf.OnHost(SlurmConf.PATH)), report) : Fields.of();
        return Step.done(Result.ok()
                .with("package", report.lines("package").stream().findFirst().orElse(""))
                .with(
                        "unpackaged",
                        report.lines("programs").stream()
                                .filter(path -> !report.has("package") || !path.matches("(/usr)?/s?bin/[^/]+"))
                                .toList())
                .with("configured", report.has("configured"))
                .with("hand_built", handBuilt)
                .with("recorded", report.has("recorded"))
                .with(
                        "jobs",
                        report.findAll("jobs", "^slurmstepd: \\[(\\d+)").stream()
                                .distinct()
                                .toList())
                .with("kept", kept));
    }

    private static Value found(SlurmConf config, Report report) {
        Map<String, String> kept = new LinkedHashMap<>();
        config.setting("ClusterName").ifPresent(name -> kept.put("cluster_name", name.toLowerCase(Locale.ROOT)));
        // Slurm's default, /var/spool, must not be given to its account. The comparison of the settings keeps that.
        config.setting("StateSaveLocation")
                .ifPresent(folder -> kept.put("slurm_state_dir", folder.replaceFirst("(?<=.)/+$", "")));
        kept.put("slurm_spool_dir", config.spoolFolder().replaceFirst("(?<=.)/+$", ""));
        report.find("ids", "^user:slurm:[^:]*:(\\d+)").ifPresent(id -> kept.put("slurm_uid", id));
        report.find("ids", "^group:slurm:[^:]*:(\\d+)").ifPresent(id -> kept.put("slurm_gid", id));
        // Packages give munge whatever id is free on each node, and nothing depends on it.
        kept.put("munge_uid", "");
        kept.put("munge_gid", "");
        return Values.from(kept);
    }

    private static Value stored(String text, String file) {
        try {
            Fields fields = new Fields("it", Json.parse(text));
            if (fields.number("format") != FORMAT) throw fields.wrong("format", Long.toString(FORMAT));
            return fields.get("variables");
        } catch (HostFailure | InputException | IllegalArgumentException e) {
            throw new HostFailure("cannot read %s (%s); copy it from another node".formatted(file, e.getMessage()));
        }
    }
}
