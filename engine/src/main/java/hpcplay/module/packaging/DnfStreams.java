package hpcplay.module.packaging;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The modules that dnf has enabled, by name. Only {@link #FORESEEN} is ever given a dry run's effects. */
record DnfStreams(boolean foreseen) implements Observation<Map<String, DnfStreams.Enabled>> {
    static final DnfStreams FORESEEN = new DnfStreams(true);
    static final DnfStreams ACTUAL = new DnfStreams(false);

    /** @param profiles those that are installed */
    record Enabled(String stream, List<String> profiles) {}

    @Override
    public Shell script() {
        return Shell.script(
                "for file in /etc/dnf/modules.d/*.module; do [ ! -e \"$file\" ] || { cat \"$file\" && echo; }; done");
    }

    @Override
    public Map<String, Enabled> parse(Reply reply) {
        if (!reply.succeeded()) throw new HostFailure("cannot read dnf's modules: " + reply.complaint());
        Map<String, Enabled> modules = new TreeMap<>();
        new RepoFile(reply.stdout()).sections().forEach((name, settings) -> {
            List<String> profiles = Arrays.stream(
                            settings.getOrDefault("profiles", "").split("[,\\s]+"))
                    .filter(profile -> !profile.isEmpty())
                    .toList();
            if ("enabled".equals(settings.get("state")))
                modules.put(name, new Enabled(settings.getOrDefault("stream", ""), profiles));
        });
        return modules;
    }
}
