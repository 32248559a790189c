package hpcplay.transport;

import static hpcplay.transport.Account.LOGIN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.Fleet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One lab host for a class of tests, which may start further sshds on it, each at an address of its own. */
@Tag("lab")
@Timeout(120)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SshLab implements Prompt {
    final Queue<String> questions = new ConcurrentLinkedQueue<>();
    final Queue<String> answers = new ConcurrentLinkedQueue<>();
    Connections connections = new Connections(this);
    Fleet fleet;
    String host;

    @TempDir
    Path folder;

    private final Connections administration = new Connections(this);
    private int servers;

    @BeforeAll
    void up() {
        fleet = Fleet.up("transport", hostCount());
        host = fleet.address(1);
    }

    /** The methods here work on the first. */
    int hostCount() {
        return 1;
    }

    @AfterEach
    void forget() {
        connections.close();
        connections = new Connections(this);
        questions.clear();
        answers.clear();
    }

    @AfterAll
    void down() {
        administration.close();
        fleet.close();
    }

    @Override
    public Optional<String> ask(String question) {
        questions.add(question);
        return Optional.ofNullable(answers.poll());
    }

    @Override
    public Optional<String> askSecret(String question) {
        return ask(question);
    }

    String asRoot(String template, Object... parts) {
        return Requests.printed(administration.to("root", fleet.target(1, "root")), LOGIN, template, parts);
    }

    /** Adds a user who can log in with the fleet's key. */
    void addUser(String user, String password) {
        asRoot("useradd -m {} && echo {} | chpasswd", user, user + ":" + password);
        asRoot("cd /home/{} && cp -r /root/.ssh . && chown -R {} .ssh", user, user);
    }

    /** An address in the lab at which nothing listens yet. */
    String newAddress() {
        return "127.77.200." + ++servers;
    }

    /** Starts an sshd that logs to /run/ADDRESS.log, and gives its address. */
    String startServer(String... options) {
        String address = newAddress();
        Shell sshd = Shell.of("/usr/sbin/sshd", "-E", "/run/" + address + ".log")
                .arg("-oPidFile=/run/" + address + ".pid")
                .arg("-oListenAddress=" + address + ":" + fleet.port());
        for (String option : options) sshd = sshd.arg("-o" + option);
        // The first value wins, so a test can turn them on.
        sshd = sshd.arg("-oPerSourcePenalties=no");
        asRoot("{} && until [ -s {} ]; do sleep 0.02; done", sshd, "/run/" + address + ".pid");
        return address;
    }

    long countInLog(String address, String text) {
        return asRoot("cat {}", "/run/" + address + ".log")
                .lines()
                .filter(line -> line.contains(text))
                .count();
    }

    /** The type and text of one of the host's keys. */
    String hostKey(String type) {
        return asRoot("cut -d' ' -f1,2 {}", "/etc/ssh/ssh_host_" + type + "_key.pub");
    }

    String fingerprint() {
        return asRoot("ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub | cut -d' ' -f2");
    }

    Path knownHosts() {
        return folder.resolve("known hosts");
    }

    /** A target that only an ssh configuration describes: the given text, then defaults that work. */
    Target.Ssh configured(String name, String configuration, String... arguments) {
        if (!Files.exists(knownHosts())) write(knownHosts(), "* " + hostKey("ed25519") + "\n");
        Path file = folder.resolve("config" + Integer.toHexString(configuration.hashCode()));
        write(
                file,
                String.join(
                        "\n",
                        configuration,
                        "Host *",
                        "User admin",
                        "Port " + fleet.port(),
                        "IdentityAgent none",
                        "GlobalKnownHostsFile /dev/null",
                        "UserKnownHostsFile \"" + knownHosts() + "\"",
                        configuration.contains("IdentityFile") ? "" : "IdentityFile " + fleet.key()));
        List<String> words = new ArrayList<>(List.of("-F", file.toString()));
        words.addAll(List.of(arguments));
        return new Target.Ssh(
                name,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                words,
                Duration.ofSeconds(30));
    }

    static Target.Ssh withPassword(Target.Ssh target, String password) {
        return new Target.Ssh(
                target.host(),
                target.port(),
                target.user(),
                target.keyFile(),
                Optional.of(password),
                target.sshArguments(),
                target.connectTimeout());
    }

    Connection to(Target target) {
        return connections.to("node", target);
    }

    /** Logs in afresh, and says as whom. */
    String logIn(Target target) {
        try (Connection connection = to(target)) {
            return Requests.printed(connection, LOGIN, "id -un");
        }
    }

    /** Logs in under many inventory names at once. */
    List<String> logInMany(int count, Target target) {
        return atOnce(count, i -> Requests.printed(connections.to("node" + i, target), LOGIN, "id -un"));
    }

    static <T> List<T> atOnce(int count, IntFunction<T> work) {
        List<CompletableFuture<T>> started = IntStream.range(0, count)
                .mapToObj(i -> CompletableFuture.supplyAsync(() -> work.apply(i), Background::run))
                .toList();
        return started.stream().map(CompletableFuture::join).toList();
    }

    /** Makes a key pair in the test's folder. */
    Path newKey(String name, String passphrase, String... options) {
        Path key = folder.resolve(name);
        here(Shell.of("ssh-keygen", "-q", "-f", key.toString(), "-N", passphrase)
                .args(List.of(options)));
        return key;
    }

    String here(Shell script) {
        Reply reply = connections.to("here", new Target.Local()).run(LOGIN, Request.of(script));
        assertThat(reply.status()).as(reply.complaint()).isZero();
        return reply.stdout().strip();
    }

    static String publicKey(Path key) {
        return read(Path.of(key + ".pub")).strip();
    }

    static String read(Path file) {
        try {
            return Files.readString(file, UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void write(Path file, String text) {
        try {
            Files.writeString(file, text, UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
