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

/** Containers from {@code lab/cluster}, which boot systemd and sshd. Needs root. */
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

    private final Map<String, String> environment;
    private final Path home;

    private Cluster(Map<String, String> environment, Path home) {
        this.environment = environment;
        this.home = home;
    }

    /** Boots fresh hosts. Labs of different names run side by side. */
    public static Cluster up(String labName, String suite, String... hostNames) {
        Map<String, String> environment = Map.of("LAB_NAME", labName, "LAB_SUITE", suite);
        List<String> printed = lab(environment, List.of("up"), hostNames)
                .succeeded()
                .output()
                .lines()
                .toList();
        return new Cluster(environment, Path.of(printed.get(printed.size() - 1)));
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
        return lab(environment, List.of("run", java, "-jar", jar), arguments);
    }

    /** Runs shell text on a host as {@code admin}, an ordinary user who may use sudo. */
    public Run shell(String host, String script) {
        return ssh("admin@" + address(host), script);
    }

    public Run shellAsRoot(String host, String script) {
        return ssh("root@" + address(host), script);
    }

    /** Copies a folder into /srv/shared, which all hosts have. */
    public void share(Path folder) {
        lab(
                        environment,
                        List.of("run", "cp", "-r"),
                        folder.toString(),
                        home.resolve("shared").toString())
                .succeeded();
    }

    public String address(String host) {
        Matcher line = Pattern.compile("(?m)^" + Pattern.quote(host) + " ansible_host=(\\S+)")
                .matcher(connectionLines());
        if (!line.find()) throw new IllegalArgumentException("no host " + host + " in this lab");
        return line.group(1);
    }

    @Override
    public void close() {
        lab(environment, List.of("down")).succeeded();
    }

    private Run ssh(String destination, String script) {
        List<String> ssh = List.of("run", "ssh", "-F", "none", "-o", "BatchMode=yes");
        String knownHosts = "UserKnownHostsFile=" + home.resolve("known_hosts");
        return lab(environment, ssh, "-o", knownHosts, "-i", home.resolve("key").toString(), destination, script);
    }

    private String connectionLines() {
        try {
            return Files.readString(home.resolve("hosts"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Run lab(Map<String, String> environment, List<String> first, String... rest) {
        List<String> command =
                new ArrayList<>(List.of(ROOT.resolve("lab/cluster").toString()));
        command.addAll(first);
        command.addAll(List.of(rest));
        ProcessBuilder builder = new ProcessBuilder(command).directory(ROOT.toFile());
        builder.environment().putAll(environment);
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
