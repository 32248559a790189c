package hpcplay.module.packaging;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/** The installed packages that provide a capability or own a file. */
record RpmProviders(String capability) implements Observation<List<RpmProviders.Provider>> {
    /** @param version of the capability; empty if it has none, which meets any demand */
    record Provider(String name, Optional<RpmVersion> version) {}

    @Override
    public Shell script() {
        return Shell.script(
                "LC_ALL=C exec rpm --query --queryformat {} --whatprovides -- {}",
                "%{NAME}[\\t%{PROVIDENAME} %{PROVIDEVERSION}]\\n",
                capability);
    }

    @Override
    public List<Provider> parse(Reply reply) {
        if (!reply.succeeded()) return List.of();
        return reply.stdout()
                .lines()
                .map(line -> List.of(line.split("\t", -1)))
                .map(fields -> new Provider(fields.get(0), version(fields)))
                .toList();
    }

    private Optional<RpmVersion> version(List<String> fields) {
        return fields.stream()
                .filter(field -> field.startsWith(capability + " "))
                .map(field -> field.substring(capability.length() + 1))
                .findFirst()
                .filter(text -> !text.isEmpty())
                .map(RpmVersion::parse);
    }
}
