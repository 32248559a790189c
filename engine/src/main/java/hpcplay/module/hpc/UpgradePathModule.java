package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Fails unless Slurm can go from the present versions to the coming ones in one step. It asks no host. */
public final class UpgradePathModule implements TaskModule {
    private static final Parameter<Map<String, Value>> PRESENT = Fields.mapping(
                    "present", "The version of each node, or of a backup.")
            .required();
    private static final Parameter<Map<String, Value>> COMING =
            Fields.mapping("coming", "The version of each node that changes.").required();
    private static final Parameter<List<String>> CONTROLLERS =
            Parameter.list("controllers", "The heads, the primary first.").required();
    private static final Parameter<List<String>> ACCOUNTING =
            Parameter.list("accounting", "The host of slurmdbd, if any.").orElse(List.of());
    private static final Parameter<Map<String, Value>> SETTINGS = Fields.mapping(
                    "slurm_conf", "Keys that the coming version must accept.")
            .orElse(Map.of());

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "slurm_upgrade_path",
                "Refuse an upgrade that Slurm does not support.",
                PRESENT,
                COMING,
                CONTROLLERS,
                ACCOUNTING,
                SETTINGS);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Map<String, SlurmVersion> before = versions(arguments.get(PRESENT));
        Map<String, SlurmVersion> after = new LinkedHashMap<>(before);
        after.putAll(versions(arguments.get(COMING)));
        String head = arguments.get(CONTROLLERS).get(0);
        SlurmVersion controller = versionOf(head, after);
        before.forEach((name, old) -> {
            refuseStep(name, old, versionOf(name, after));
            if (!arguments.get(ACCOUNTING).contains(name)) refuseStep(name, old, controller);
        });
        after.forEach((name, version) -> {
            boolean backup = arguments.get(CONTROLLERS).contains(name);
            boolean accounting = arguments.get(ACCOUNTING).contains(name);
            boolean fits = accounting ? version.serves(controller) : controller.serves(version);
            if (!fits || (backup && !version.release().equals(controller.release()))) {
                throw new HostFailure(("%s would have Slurm %s, which cannot work with %s on the head %s;"
                                + " include both in the run, and offer them the same release")
                        .formatted(name, version, controller, head));
            }
        });
        new SlurmSettings(SETTINGS.name()).override(arguments.get(SETTINGS), controller);
        return Step.done(Result.ok());
    }

    private static void refuseStep(String name, SlurmVersion old, SlurmVersion next) {
        if (next.serves(old)) return;
        if (!next.atLeast(old.release()))
            throw new HostFailure("%s has Slurm %s, and there is no way back to %s".formatted(name, old, next));
        throw new HostFailure(
                "%s has Slurm %s, and %s is too far ahead to read its state or talk to it; go through %s first"
                        .formatted(name, old, next, String.join(" or ", old.steppingStonesTo(next))));
    }

    private static SlurmVersion versionOf(String name, Map<String, SlurmVersion> versions) {
        return Optional.ofNullable(versions.get(name))
                .orElseThrow(() -> new HostFailure("the Slurm version of " + name + " is not known"));
    }

    private static Map<String, SlurmVersion> versions(Map<String, Value> written) {
        Map<String, SlurmVersion> versions = new LinkedHashMap<>();
        written.forEach((name, version) -> versions.put(name, SlurmVersion.parse(PythonText.str(version))));
        return versions;
    }
}
