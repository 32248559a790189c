package hpcplay.transport;

import static hpcplay.transport.TransportException.Kind.UNREACHABLE;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Shells on the machine that hpcplay runs on. */
record LocalLink(List<String> shell) implements Link {
    /** The login that hpcplay itself runs in, which it can neither lose nor renew. */
    private record OwnLogin() implements Carrier {
        @Override
        public Optional<String> loss() {
            return Optional.empty();
        }

        @Override
        public void retire() {}
    }

    LocalLink() {
        this(List.of("/bin/sh"));
    }

    @Override
    public Started start(ShellOutput output) {
        Process process;
        try {
            process = new ProcessBuilder(shell).start();
        } catch (IOException e) {
            throw new TransportException(UNREACHABLE, "cannot start a local shell: " + e.getMessage());
        }
        CompletableFuture<?> drained = CompletableFuture.allOf(
                Background.drain(process.getInputStream(), output.stdout()),
                Background.drain(process.getErrorStream(), output.stderr()));
        // A background process may hold the pipes open for long after the shell has gone.
        var unused = process.onExit()
                .thenCompose(exited -> drained.completeOnTimeout(null, 1, TimeUnit.SECONDS))
                .thenRun(output::end);
        OutputStream stdin = process.getOutputStream();
        // Closing waits for a write in progress.
        Runnable closer = () -> Background.run(() -> Background.closeQuietly(stdin));
        return new Started(stdin, process::isAlive, closer, new OwnLogin(), true);
    }

    @Override
    public <T> T withAnother(boolean wholeRoute, Function<Link, T> use) {
        return use.apply(this);
    }

    @Override
    public String user() {
        return System.getProperty("user.name");
    }

    @Override
    public int maxShells() {
        return 64;
    }

    @Override
    public Duration patience() {
        return Duration.ofSeconds(30);
    }

    @Override
    public void close() {}
}
