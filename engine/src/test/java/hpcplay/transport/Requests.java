package hpcplay.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.assertj.core.api.AbstractStringAssert;

/** Shorthand for the transport's tests. */
final class Requests {
    private Requests() {}

    static Request script(String template, Object... parts) {
        return Request.of(Shell.script(template, parts));
    }

    static Request fed(Request request, byte[] bytes) {
        return fed(request, bytes.length, () -> new ByteArrayInputStream(bytes));
    }

    static Request fed(Request request, long size, Supplier<InputStream> source) {
        Payload payload = new Payload() {
            @Override
            public long size() {
                return size;
            }

            @Override
            public InputStream open() {
                return source.get();
            }
        };
        return new Request(request.script(), Optional.of(payload), request.deadline());
    }

    static Request within(Duration time, Request request) {
        return new Request(
                request.script(), request.stdin(), Optional.of(Instant.now().plus(time)));
    }

    /** What a script that must succeed prints, stripped. */
    static String printed(Connection connection, Account account, String template, Object... parts) {
        Reply reply = connection.run(account, script(template, parts));
        assertThat(reply.status()).as(reply.complaint()).isZero();
        return reply.stdout().strip();
    }

    static AbstractStringAssert<?> assertFails(TransportException.Kind kind, Runnable action) {
        TransportException failure = catchThrowableOfType(TransportException.class, action::run);
        assertThat(failure).as("a failure of kind " + kind).isNotNull();
        assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
        return assertThat(failure.getMessage());
    }

    /** Waits until the process is dead. One that nobody has reaped counts as dead. */
    static void awaitDeath(Connection connection, Account account, String processId) {
        Request wait = script("while grep -qs '^State:.[^Z]' /proc/{}/status; do sleep 0.05; done", processId);
        connection.run(account, within(Duration.ofSeconds(30), wait));
    }
}
