package hpcplay.module.hpc.doctor;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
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
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Examines one host of any Slurm cluster. It sets {@code doctor_examination}: the host's own findings, and what {@code
 * slurm_diagnosis} compares between hosts.
 */
public final class ExaminationModule implements TaskModule {
    private static final Parameter<List<String>> DAEMONS = Parameter.list(
                    "daemons", "Those of slurmctld, slurmd and slurmdbd that should run here.")
            .required();
    private static final Parameter<Boolean> USES_SLURM =
            Parameter.bool("uses_slurm", "Whether it should have Slurm at all.").required();
    private static final Parameter<List<String>> MOUNTS = Parameter.list(
                    "mounts", "Paths that must be mounted, besides those that the host lists itself.")
            .orElse(List.of());

    /** 32 bits of a digest tell keys apart, and tell nothing about them. */
    private static final String IDENTITY = """
            echo '== name'; uname -n
            echo '== key'; sha256sum </etc/munge/munge.key | grep -o '^[0-9a-f]\\{8\\}'
            echo '== users'
            { briefly getent passwd {}; awk -F: '$3 >= 1000 && $3 < 60000' /etc/passwd; } | cut -d: -f1,3,4""";

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "slurm_examination", "Look for faults on one host of a Slurm cluster.", DAEMONS, USES_SLURM, MOUNTS);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        Map<String, Object> seen = new LinkedHashMap<>(clock(host));
        Mounts mounts = new Mounts(host, arguments.get(MOUNTS));
        Installation slurm = Installation.find(host, mounts);
        Report identity =
                host.observe(new Probe(Shell.script(IDENTITY, slurm.config().user())));
        String name = identity.text("name").split("\\.", 2)[0];
        seen.put("name", name);
        seen.put("users", identity.text("users"));
        List<Finding> findings = new ArrayList<>(mounts.findings());
        if (arguments.get(USES_SLURM)) {
            seen.put("key", identity.text("key"));
            seen.put("running", slurm.running());
            slurm.version().ifPresent(version -> seen.put("version", version.toString()));
            findings.addAll(slurm.findings(arguments.get(DAEMONS), mounts));
            findings.addAll(byConfiguration(arguments.get(DAEMONS), name, slurm, mounts, host, seen));
        }
        seen.put("findings", findings.stream().map(Finding::value).toList());
        return Step.done(
                Result.ok().directing(new Directive.SetVariables(Map.of("doctor_examination", Values.from(seen)))));
    }

    private static List<Finding> byConfiguration(
            List<String> daemons, String name, Installation slurm, Mounts mounts, Host host, Map<String, Object> seen) {
        SlurmConf config = slurm.config();
        if (config.isEmpty()) {
            Finding none = new Finding(
                    "slurm.conf is missing", "It has none that can be read.", "Copy the head's, or run site.yml.");
            return daemons.equals(List.of("slurmdbd")) ? List.of() : List.of(none);
        }
        boolean controller = daemons.contains("slurmctld");
        seen.put("config", config.lines().stream().map(SlurmConf.Line::text).collect(joining("\n")));
        seen.put("shut", Reach.shutDoors(host, config, controller));
        List<Finding> findings = new ArrayList<>(Reach.names(host, config, name));
        if (daemons.contains("slurmd")) {
            findings.addAll(WorkerChecks.of(host, slurm, name));
            findings.addAll(Folders.onWorker(host, config, mounts, name));
        }
        if (controller) {
            findings.addAll(Folders.onController(host, config, mounts));
            Map<String, Value> nodes = new LinkedHashMap<>();
            NodeStates.ask(host, slurm).forEach((node, finding) -> nodes.put(node, finding.value()));
            seen.put("nodes", nodes);
            seen.put("state_stamp", mounts.answersFor(config.stateFolder()) ? Folders.stateStamp(host, config) : "");
            seen.put(
                    "state_source",
                    mounts.holding(config.stateFolder())
                            .filter(Mounts.Mount::isOnNetwork)
                            .map(Mounts.Mount::source)
                            .orElse(""));
        }
        return findings;
    }

    /** The least and the most that the host's clock can be ahead of this machine's, in seconds. */
    private static Map<String, Long> clock(Host host) {
        long before = Instant.now().getEpochSecond();
        Report time = host.observe(new Probe(Shell.script("echo '== time'; date +%s")));
        long after = Instant.now().getEpochSecond();
        long theirs = time.find("time", "^(\\d{1,18})$")
                .map(Long::parseLong)
                .orElseThrow(() -> new HostFailure("cannot read the host's clock"));
        return new TreeMap<>(Map.of("ahead_least", theirs - after - 1, "ahead_most", theirs - before + 1));
    }
}
