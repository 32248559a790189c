package hpcplay.module.hpc.gres;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.module.hpc.Fields;
import hpcplay.module.hpc.Report;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;

/** Finds a worker's generic resources, from its settings and from what the machine shows. */
public final class GresSurvey {
    private static final Parameter<Value> DECLARED =
            Parameter.any("slurm_gres", "The node's generic resources.").orElse(Value.of("auto"));
    private static final Parameter<NvidiaSmi.Naming> NAMING = Parameter.choice(
                    "slurm_gpu_type", NvidiaSmi.Naming.class, "What the type of a detected GPU is made from.")
            .orElse(NvidiaSmi.Naming.ARCHITECTURE);
    private static final Parameter<Long> PATIENCE = Parameter.of(
                    "slurm_gpu_wait_seconds",
                    "How long nvidia-smi may take.",
                    "a whole number from 1 to 240",
                    value -> Values.asLong(value).filter(seconds -> seconds >= 1 && seconds <= 240))
            .orElse(60L);
    private static final Parameter<Boolean> DRIVER_WANTED = Parameter.bool(
                    "nvidia_driver", "Whether hpcplay installs the driver.")
            .orElse(false);
    public static final List<Parameter<?>> PARAMETERS = List.of(DECLARED, NAMING, PATIENCE, DRIVER_WANTED);

    /** The roles get their part as the variable {@code cluster_gpus}. */
    public record Found(NodeGres gres, Findings findings, Value forRoles) {}

    private final Arguments arguments;
    private final Declaration declaration;

    public GresSurvey(Arguments arguments) {
        this.arguments = arguments;
        this.declaration = Declaration.read(arguments.get(DECLARED));
    }

    /** Refuses a wrong {@code slurm_gres}. */
    public static void check(Arguments arguments) {
        Declaration.read(arguments.get(DECLARED));
    }

    public Shell probe() {
        return GpuProbe.script(declaration.files(), arguments.get(PATIENCE));
    }

    /** A report without the probe's sections is that of a machine without GPUs. */
    public Found read(Report report) {
        Driver driver = new Driver(report, new NvidiaSmi(report, arguments.get(NAMING)).read());
        NodeGres gres = declaration.with(driver.working() ? driver.found().gpus() : List.of());
        List<String> absent = gres.devices().stream()
                .filter(file -> !report.lines("device files").contains(file))
                .toList();
        boolean wanted = arguments.get(DRIVER_WANTED);
        Findings findings = new Findings(
                declaration.detect() || !absent.isEmpty() ? driver.problem(wanted) : "",
                absent,
                wanted && !driver.cards().isEmpty() && !driver.inUse(),
                report.has("job steps"));
        Value forRoles = Fields.of(
                "present",
                driver.working() || !driver.cards().isEmpty(),
                "working",
                driver.working(),
                "in_use",
                driver.inUse(),
                "version",
                driver.version(),
                "needs_reboot",
                driver.needsReboot(),
                "gres_conf",
                author(report));
        return new Found(gres, findings, forRoles);
    }

    private static String author(Report report) {
        if (!report.has("gres.conf")) return "nobody";
        return report.text("gres.conf").startsWith("# Written by hpcplay") ? "hpcplay" : "site";
    }
}
