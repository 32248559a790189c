package hpcplay.module.hpc.determined;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.host.Outcome;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Runs one probe of Determined's check, and returns its {@code output} for {@code determined_verdict}. */
public final class ProbeModule implements TaskModule {
    private enum Probe {
        ADMIN,
        WORKER,
        PBS_SERVER,
        /** Puts out the admin node's files and listeners. */
        OPEN,
        /** Looks for them from a worker. */
        REACH,
        CLOSE,
        JOBS
    }

    private static final Parameter<Probe> PROBE =
            Parameter.choice("probe", Probe.class, "What to measure.").required();
    static final Parameter<Value> SETTINGS =
            Parameter.any("settings", "What determined_settings returned.").required();
    static final Parameter<Value> ADMIN =
            Parameter.any("admin", "The result of the probe 'admin'.").orElse(Value.NONE);
    static final Parameter<Value> OPENED =
            Parameter.any("opened", "The result of the probe 'open'.").orElse(Value.NONE);

    private record Look(Shell script) implements Observation<String> {
        @Override
        public String parse(Reply reply) {
            return reply.stdout();
        }
    }

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "determined_probe", "Measure a host against Determined's needs.", PROBE, SETTINGS, ADMIN, OPENED);
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Settings settings = Settings.read(arguments.get(SETTINGS));
        Probes probes = new Probes(Setup.read(settings, arguments.get(ADMIN)));
        Host host = context.host();
        return switch (arguments.get(PROBE)) {
            case ADMIN -> admin(host, settings);
            case WORKER -> look(host, probes.worker());
            case PBS_SERVER -> look(host, probes.pbsServer());
            case OPEN -> run(probes.open());
            case REACH -> look(host, probes.reach(Answers.registered(arguments.get(OPENED), "")));
            case CLOSE -> run(probes.close(Answers.registered(arguments.get(OPENED), "")));
            case JOBS -> run(probes.jobs(Answers.registered(arguments.get(ADMIN), "")));
        };
    }

    private static Step admin(Host host, Settings settings) {
        String files = host.observe(new Look(new Probes(new Setup(settings, Map.of())).masterYaml()));
        MasterYaml master = MasterYaml.choose(Answers.parse(files));
        Map<String, String> known = master.openKeys();
        String output = host.observe(new Look(new Probes(new Setup(settings, known)).admin(master.databasePassword())));
        Answers answers = Answers.parse(output);
        known.put("token", "hpcplay-check-" + UUID.randomUUID().toString().substring(0, 13));
        answers.text("hostname").ifPresent(name -> known.put("hostname", name));
        answers.get("passwd").find("^(?:[^:]*:){5}([^:]+):").ifPresent(home -> known.put("home", home));
        scheduler(known, answers).ifPresent(name -> known.put("scheduler", name));
        return Step.done(Result.ok().with("output", output).with("setup", known));
    }

    /** The one that master.yaml names, or else one that answers, or else one that is installed. */
    private static Optional<String> scheduler(Map<String, String> known, Answers answers) {
        String named = known.getOrDefault("resource_manager.type", "");
        if (named.equals("slurm") || named.equals("pbs")) return Optional.of(named);
        Answer slurm = answers.get("sinfo");
        Answer pbs = answers.get("qstat");
        if (slurm.ok() || (!slurm.notInstalled() && !pbs.ok())) return Optional.of("slurm");
        return pbs.notInstalled() ? Optional.empty() : Optional.of("pbs");
    }

    private static Step look(Host host, Shell script) {
        return Step.done(Result.ok().with("output", host.observe(new Look(script))));
    }

    /** These probes act, and undo what they did, so the host is unchanged. */
    private static Step run(Shell script) {
        return new Step.Apply(
                List.of(Command.of(Command.Kind.ARBITRARY, script)),
                outcomes -> Step.done(
                        outcomes.get(0) instanceof Outcome.Applied applied
                                ? Result.ok().with("output", applied.reply().stdout())
                                : Result.unknown("what the probe finds")));
    }
}
