package hpcplay.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Hosts that boot systemd and sshd: containers from {@code lab/cluster}, or machines from {@code lab/vm}. Needs root. */
public final class Cluster implements AutoCloseable {
    public static final String DEBIAN_12 = "bookworm";
    public static final String DEBIAN_13 = "trixie";

    /** The checkout. Commands run here, so {@code playbooks/site.yml} can be named as a user would. */
    public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private static final int PATIENCE_MINUTES = 15;

    /** One host's line of the PLAY RECAP. */
    public record Recap(int ok, int changed, int unreachable, int failed, int skipped, int rescued, int ignored) {}

    /** How a command ended. The output holds stdout and stderr together. */
    public record Run(int status, String output) {
        private static final Pattern RECAP = Pattern.compile("(?m)^(\\S+) +: ok=(\\d+) +changed=(\\d+)"
                + " +unreachable=(\\d+) +failed=(\\d+) +skipped=(\\d+) +rescued=(\\d+) +ignored=(\\d+)");

        /** Fails the test, showing the output, unless the status is 0. */
        public Run succeeded() {
            return exited(0);
        }

        public Run exited(int expected) {
            assertThat(status).as("exit status of:%n%s", output).isEqualTo(expected);
            return this;
        }

        public void changedNothing() {
            assertThat(succeeded().recap().values()).as(output).isNotEmpty().allMatch(recap -> recap.changed() == 0);
        }

        /** The PLAY RECAP by host name. */
        public Map<String, Recap> recap() {
            Map<String, Recap> recap = new LinkedHashMap<>();
            for (Matcher line = RECAP.matcher(output); line.find(); ) {
                int[] counts = new int[7];
                for (int i = 0; i < counts.length; i++) counts[i] = Integer.parseInt(line.group(i + 2));
                recap.put(
                        line.group(1),
                        new Recap(counts[0], counts[1], counts[2], counts[3], counts[4], counts[5], counts[6]));
            }
            return recap;
        }

        public Recap recap(String host) {
            Recap line = recap().get(host);
            if (line == null) throw new AssertionError("no recap for " + host + " in:\n" + output);
            return line;
        }
    }

    private record Script(String path, Map<String, String> environment) {}

    private final Script lab;
    private final Path home;

    private Cluster(Script lab, String... hostNames) {
        List<String> printed =
                call(lab, List.of("up"), hostNames).succeeded().output().lines().toList();
        this.lab = lab;
        this.home = Path.of(printed.get(printed.size() - 1));
    }

    /** Boots fresh containers. Labs of different names run side by side. */
    public static Cluster up(String labName, String suite, String... hostNames) {
        return up(labName, suite, List.of(), hostNames);
    }

    /** The same, with further packages in the lab's repository. */
    public static Cluster up(String labName, String suite, List<String> packages, String... hostNames) {
        Map<String, String> environment =
                Map.of("LAB_NAME", labName, "LAB_SUITE", suite, "LAB_PACKAGES", String.join(" ", packages));
        return new Cluster(new Script("lab/cluster", environment), hostNames);
    }

    /** Boots fresh Debian 13 machines, which are also on 198.19.0.0/24. The test needs the tag {@code vm}. */
    public static Cluster virtualMachines(String labName, String... hostNames) {
        Map<String, String> environment = Map.of("LAB_NAME", labName, "LAB_SUITE", DEBIAN_13, "LAB_NETWORKS", "2");
        return new Cluster(new Script("lab/vm", environment), hostNames);
    }

    /** Writes an inventory into the folder: every host with its connection variables, then these INI sections. */
    public Path inventory(Path folder, String groups) {
        try {
            return Files.writeString(folder.resolve("hosts"), connectionLines() + "\n" + groups);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs the packaged jar where the hosts can be reached. */
    public Run hpcplay(String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String jar = ROOT.resolve("engine/target/hpcplay.jar").toString();
        return call(lab, List.of("run", java, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-jar", jar), arguments);
    }

    public Run play(String playbook, Path inventory, String... flags) {
        Stream<String> start = Stream.of(playbook, "-i", inventory.toString());
        return hpcplay(Stream.concat(start, Stream.of(flags)).toArray(String[]::new));
    }

    /** Runs any program where the hosts can be reached. */
    public Run run(String... command) {
        return call(lab, List.of("run"), command);
    }

    /** Runs shell text on a host as {@code admin}, an ordinary user who may use sudo. */
    public Run shell(String host, String script) {
        return shellAs("admin", host, script);
    }

    public Run shellAsRoot(String host, String script) {
        return shellAs("root", host, script);
    }

    /** Runs shell text that must succeed, and returns its output, stripped. */
    public String root(String host, String script) {
        return shellAsRoot(host, script).succeeded().output().strip();
    }

    /** Logs in as a user who has been given {@link #publicKey}. */
    public Run shellAs(String user, String host, String script) {
        return ssh(user + "@" + address(host), script);
    }

    public String publicKey() {
        String key = home.resolve("key").toString();
        return call(lab, List.of("run", "ssh-keygen", "-y", "-f", key))
                .succeeded()
                .output()
                .strip();
    }

    /** The end of an ssh configuration that logs in to every host. */
    String sshDefaults() {
        return "Host *\n  User admin\n  BatchMode yes\n  IdentityFile %s\n  UserKnownHostsFile %s\n"
                .formatted(home.resolve("key"), home.resolve("known_hosts"));
    }

    /** Copies a folder into /srv/shared, which all containers have. */
    public void share(Path folder) {
        call(
                        lab,
                        List.of("run", "cp", "-r"),
                        folder.toString(),
                        home.resolve("shared").toString())
                .succeeded();
    }

    /** What the containers see as /srv/shared. */
    Path shared() {
        return home.resolve("shared");
    }

    /** What they see as /srv/repo. */
    Path repository() {
        return home.resolve("../../" + lab.environment().get("LAB_SUITE") + "/repo")
                .normalize();
    }

    /** Cuts a container's power, and boots a bare one in its place. */
    void replace(String host) {
        call(lab, List.of("replace"), host).succeeded();
    }

    public String address(String host) {
        Matcher line = Pattern.compile("(?m)^" + Pattern.quote(host) + " ansible_host=(\\S+)")
                .matcher(connectionLines());
        if (!line.find()) throw new IllegalArgumentException("no host " + host + " in this lab");
        return line.group(1);
    }

    @Override
    public void close() {
        call(lab, List.of("down")).succeeded();
    }

    private Run ssh(String destination, String script) {
        List<String> ssh = List.of("run", "ssh", "-F", "none", "-o", "BatchMode=yes");
        String knownHosts = "UserKnownHostsFile=" + home.resolve("known_hosts");
        return call(lab, ssh, "-o", knownHosts, "-i", home.resolve("key").toString(), destination, script);
    }

    private String connectionLines() {
        try {
            return Files.readString(home.resolve("hosts"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Run call(Script lab, List<String> first, String... rest) {
        List<String> command = new ArrayList<>(List.of(ROOT.resolve(lab.path()).toString()));
        command.addAll(first);
        command.addAll(List.of(rest));
        ProcessBuilder builder = new ProcessBuilder(command).directory(ROOT.toFile());
        builder.environment().putAll(lab.environment());
        try {
            return finish(builder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static Run finish(ProcessBuilder builder) throws IOException, InterruptedException {
        Path log = Files.createTempFile("hpcplay-lab", ".log");
        try {
            Process process = builder.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            process.getOutputStream().close();
            boolean ended = process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES);
            String output = new String(Files.readAllBytes(log), UTF_8);
            if (ended) return new Run(process.exitValue(), output);
            process.destroyForcibly();
            throw new AssertionError(String.join(" ", builder.command()) + " did not end:\n" + output);
        } finally {
            Files.delete(log);
        }
    }
}
