package hpcplay.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.transport.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Throw-away hosts from lab/fleet, numbered from 1. Each lets {@code root} and {@code admin}, who has sudo, log in with
 * {@link #key}. Needs root.
 */
public final class Fleet implements AutoCloseable {
    /** Tests run in the module's folder. */
    private static final Path SCRIPT = Path.of("../lab/fleet");

    private final String name;
    private final Path folder;
    private final int port;

    private Fleet(String name, Path folder) throws IOException {
        this.name = name;
        this.folder = folder;
        this.port = Integer.parseInt(Files.readString(folder.resolve("port")).strip());
    }

    /** Replaces any running fleet of this name. */
    public static Fleet up(String name, int count) {
        try {
            return new Fleet(name, Path.of(run(name, "up", Integer.toString(count))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An INI inventory with the group {@code nodes}: node001, node002 and so on. */
    public Path inventory() {
        return folder.resolve("hosts");
    }

    public Path key() {
        return folder.resolve("key");
    }

    public Path knownHosts() {
        return folder.resolve("known_hosts");
    }

    public String address(int host) {
        return "127.77." + host / 250 + "." + (host % 250 + 1);
    }

    /** The same on every host. */
    public int port() {
        return port;
    }

    /** A way in that reads none of the user's ssh files. */
    public Target.Ssh target(int host, String user) {
        return new Target.Ssh(
                address(host),
                Optional.of(port),
                Optional.of(user),
                Optional.of(key().toString()),
                Optional.empty(),
                List.of("-F", "/dev/null", "-oIdentityAgent=none", "-oUserKnownHostsFile=" + knownHosts()),
                Duration.ofSeconds(30));
    }

    @Override
    public void close() {
        try {
            run(name, "down");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String run(String name, String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(SCRIPT.toString()).redirectErrorStream(true);
        builder.command().addAll(List.of(arguments));
        builder.environment().put("LAB_NAME", name);
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        if (process.onExit().join().exitValue() != 0) throw new IOException("lab/fleet failed: " + printed);
        return printed.substring(printed.lastIndexOf('\n') + 1);
    }
}
