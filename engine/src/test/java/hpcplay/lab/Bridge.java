package hpcplay.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;

/** The network namespace of a lab in which hpcplay runs, at 198.18.0.1. */
public record Bridge(String labName) {
    private static final int TIMED_OUT = 124;

    /** Runs shell text there. */
    public Cluster.Run shell(String script) {
        ProcessBuilder builder =
                new ProcessBuilder(Cluster.ROOT.resolve("lab/cluster").toString(), "run", "bash", "-c", script);
        builder.environment().put("LAB_NAME", labName);
        try {
            Process process = builder.redirectErrorStream(true).start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Cluster.Run(process.onExit().join().exitValue(), output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether a connection gets past the host's firewall: it is taken, or refused because nothing listens. */
    public boolean reaches(String address, int port) {
        Cluster.Run run = shell("LC_ALL=C timeout 2 bash -c ': </dev/tcp/" + address + "/" + port + "'");
        return run.status() != TIMED_OUT && !run.output().contains("No route");
    }
}
