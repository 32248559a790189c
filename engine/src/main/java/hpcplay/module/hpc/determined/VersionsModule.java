package hpcplay.module.hpc.determined;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Judges versions by Determined's rules, and asks no host. Each of its {@code problems} has {@code name}, {@code
 * software}, {@code needed}, {@code found}, {@code fix}, and a {@code message} that says them all.
 */
public final class VersionsModule implements TaskModule {
    private static final Parameter<Map<String, Value>> VERSIONS = Fields.mapping(
                    "versions",
                    "The version of each program, bare or as the program prints it; a null is left out."
                            + " 'podman' is the admin node's, and 'worker_podman' a worker's.")
            .required();

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of("determined_versions", "Name the versions that Determined cannot work with.", VERSIONS);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Fields versions = new Fields("versions", Value.Dict.of(arguments.get(VERSIONS)));
        versions.refuseOtherKeys(
                "versions", Stream.of(Software.values()).map(Software::key).toList());
        return Step.done(Result.ok()
                .with(
                        "problems",
                        Stream.of(Software.values())
                                .filter(software ->
                                        versions.find(software.key()).isPresent())
                                .flatMap(software -> problem(software, versions).stream())
                                .toList()));
    }

    private static Optional<Value> problem(Software software, Fields versions) {
        if (versions.get(software.key()) instanceof Value.Real) {
            throw versions.wrong(software.key(), "in quotes, since YAML reads a bare 3.10 as 3.1");
        }
        Optional<Version> version = Software.versionIn(versions.text(software.key()));
        if (version.filter(software::accepts).isPresent()) return Optional.empty();
        String found = version.map(Version::text).orElse("no version");
        String message = "Determined needs %s %s; found %s. %s"
                .formatted(software.title(), software.needed(), found, software.fix());
        return Optional.of(Fields.of(
                "name", software.key(),
                "software", software.title(),
                "needed", software.needed(),
                "found", found,
                "fix", software.fix(),
                "message", message));
    }
}
