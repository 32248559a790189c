package hpcplay.lab.distributions;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.Cluster;
import hpcplay.lab.RpmRepository;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Two containers that pose as one system after another: {@code head}, which has every part but the worker's, and
 * {@code node}. Each subject has its own files in {@code src/test/resources/distributions}: {@code groups} and
 * {@code settings} make the inventory, {@code packages} fills the repositories, and {@code parts} prepares the hosts.
 */
final class PosingLab {
    static final List<String> HOSTS = List.of("head", "node");

    private static final Path FILES =
            Path.of("src/test/resources/distributions").toAbsolutePath();
    private static Optional<PosingLab> shared = Optional.empty();

    /** The module {@code package} sends each back end's first question ahead, and ignores the others' answers. */
    private static final String DEBIAN_CALLS = "sed '/^$/d; /dpkg-query .*{Provides}$/d' /dev/shm/debian-tools";

    private record Planned(Cluster.Run run, String debianCalls) {}

    private final Cluster hosts;
    private final Path inventory;
    private final Map<String, Planned> runs = new HashMap<>();

    private PosingLab() throws IOException {
        hosts = Cluster.up("posing", Cluster.DEBIAN_13, HOSTS.toArray(String[]::new));
        Runtime.getRuntime().addShutdownHook(new Thread(hosts::close));
        Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "posing");
        inventory = hosts.inventory(folder, joined("groups"));
        Files.writeString(Files.createDirectory(folder.resolve("group_vars")).resolve("all.yml"), joined("settings"));
        hosts.share(FILES);
        HOSTS.parallelStream().forEach(host -> RpmRepository.installTools(hosts, host));
    }

    /** The lab comes up for the first test that asks, and stays until the tests end. */
    static synchronized PosingLab shared() {
        try {
            if (shared.isEmpty()) shared = Optional.of(new PosingLab());
            return shared.orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The system is an os-release ID and a version. The variables are {@code name=value} words. */
    synchronized DryRun plan(String system, String variables) {
        Planned planned = runs.computeIfAbsent(system + " " + variables, key -> {
            pose(system);
            Cluster.Run run = variables.isEmpty() ? site("--dry-run") : site("--dry-run", "-e", variables);
            keep(system, run);
            return new Planned(run, system.startsWith("ubuntu") ? "" : String.join("", onBoth(DEBIAN_CALLS)));
        });
        planned.run().succeeded();
        assertThat(planned.debianCalls()).as("calls of Debian's tools").isEmpty();
        return new DryRun(planned.run().output());
    }

    void pose(String system) {
        onBoth("sh /srv/shared/distributions/pose " + system);
    }

    Cluster.Run site(String... arguments) {
        return playbook("playbooks/site.yml", arguments);
    }

    Cluster.Run playbook(String playbook, String... arguments) {
        return hosts.play(playbook, inventory, arguments);
    }

    /** Runs shell text that must succeed, as root. What it writes to /etc, /usr or /var lasts until the next pose. */
    String root(String host, String script) {
        return hosts.root(host, script);
    }

    void build(RpmRepository repository, String folder) {
        repository.build(hosts, "head", folder);
    }

    List<String> onBoth(String script) {
        return HOSTS.parallelStream().map(host -> root(host, script)).toList();
    }

    /** Leaves the output in {@code target}, for whoever has to see why a test failed. */
    private static void keep(String system, Cluster.Run run) {
        try {
            Files.writeString(Path.of("target", "posed-" + system.replace(' ', '-') + ".log"), run.output());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String joined(String folder) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.list(FILES.resolve(folder))) {
            for (Path file : files.sorted().toList())
                text.append(Files.readString(file)).append('\n');
        }
        return text.toString();
    }
}
