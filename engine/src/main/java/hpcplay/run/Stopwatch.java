package hpcplay.run;

import hpcplay.transport.Traffic;
import hpcplay.value.Origin;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Tells when each host begins a task, and what the task has cost there. */
public record Stopwatch(Consumer<Event> events, Turn turn, Origin origin) {
    public <T> T time(String host, Supplier<T> work) {
        events.accept(new Event.Began(turn, host));
        Instant began = Instant.now();
        Traffic before = Traffic.soFar();
        try {
            return work.get();
        } finally {
            events.accept(new Event.Measured(
                    turn, origin, host, began, Instant.now(), Traffic.soFar().since(before)));
        }
    }
}
