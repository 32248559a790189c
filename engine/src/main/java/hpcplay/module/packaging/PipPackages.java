package hpcplay.module.packaging;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The versions of what this pip has installed, by canonical name; empty if it cannot be run. */
record PipPackages(List<String> pip) implements Observation<Optional<Map<String, String>>> {
    @Override
    public Shell script() {
        return Shell.script(
                "cd / && PYTHONDONTWRITEBYTECODE=1 PIP_DISABLE_PIP_VERSION_CHECK=1 exec {} list --format=freeze", pip);
    }

    @Override
    public Optional<Map<String, String>> parse(Reply reply) {
        if (!reply.succeeded()) return Optional.empty();
        Map<String, String> versions = new TreeMap<>();
        reply.stdout()
                .lines()
                .map(line -> line.strip().split("===?", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> versions.put(PipRequirement.canonical(pair[0]), pair[1]));
        return Optional.of(versions);
    }
}
