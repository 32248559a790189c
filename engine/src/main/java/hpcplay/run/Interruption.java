package hpcplay.run;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The wish that a run start nothing new, as after Ctrl-C. Threads may share it. */
public final class Interruption {
    /** Unwinds a run, or one task's waiting. */
    public static final class Stopped extends RuntimeException {
        private Stopped() {
            super("the run was interrupted before this task had ended");
        }
    }

    private final CompletableFuture<Optional<String>> requested = new CompletableFuture<>();

    /** False if it had been requested before. */
    public boolean request() {
        return requested.complete(Optional.empty());
    }

    boolean isRequested() {
        return requested.isDone();
    }

    void check() {
        if (isRequested()) throw new Stopped();
    }

    /** Lets the time pass, or less of it if the run is interrupted. */
    void pause(Duration time) {
        requested
                .copy()
                .completeOnTimeout(Optional.empty(), time.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    /** The operator's answer, or none if the run is interrupted first. */
    Optional<String> answer(Supplier<Optional<String>> asking) {
        if (isRequested()) return Optional.empty();
        return CompletableFuture.supplyAsync(asking)
                .applyToEither(requested, answer -> answer)
                .join();
    }
}
