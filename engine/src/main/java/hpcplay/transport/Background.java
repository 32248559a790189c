package hpcplay.transport;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The transport's own threads. They are made on demand, and none keeps the program alive. */
final class Background {
    private static final Executor WORKERS = Executors.newCachedThreadPool(Background::daemon);
    private static final ScheduledThreadPoolExecutor TIMER = new ScheduledThreadPoolExecutor(1, Background::daemon);

    static {
        TIMER.setRemoveOnCancelPolicy(true);
    }

    private Background() {}

    static void run(Runnable work) {
        WORKERS.execute(work);
    }

    /** Starts the work after the delay, unless it is cancelled first. */
    static Future<?> after(Duration delay, Runnable work) {
        return TIMER.schedule(() -> run(work), delay.toMillis(), TimeUnit.MILLISECONDS);
    }

    static CompletableFuture<Void> drain(InputStream from, OutputStream to) {
        return CompletableFuture.runAsync(() -> copy(from, to), WORKERS);
    }

    static void closeQuietly(Closeable stream) {
        try {
            stream.close();
        } catch (IOException e) {
            // The other end has gone already, which is all that closing is for.
        }
    }

    /** Copies a process's output until it ends. */
    static void copy(InputStream from, OutputStream to) {
        try (from) {
            from.transferTo(to);
        } catch (IOException e) {
            // A pipe that was closed under us has ended, too.
        }
    }

    static void sleep(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            throw interrupted(TransportException.Kind.UNREACHABLE);
        }
    }

    static TransportException interrupted(TransportException.Kind kind) {
        Thread.currentThread().interrupt();
        return new TransportException(kind, "interrupted while waiting for the host");
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "transport");
        thread.setDaemon(true);
        return thread;
    }
}
