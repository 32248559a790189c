package hpcplay.report;

import hpcplay.run.Event;
import hpcplay.transport.Traffic;
import hpcplay.value.Origin;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Adds up what each task has cost, for {@code --profile}, and prints it after the recap. */
public final class Profile implements Consumer<Event> {
    private static final String ROW = "%9s %6s %12s %10s  %s";

    private final Screen out;
    private final Map<Key, Cost> tasks = new LinkedHashMap<>();
    private final Set<String> hosts = new HashSet<>();

    /** Free hosts have a turn each, and an include may run again, so a task is known by its place. */
    private record Key(Origin origin, String title) {}

    private static final class Cost {
        private final Set<String> hosts = new HashSet<>();
        private final List<Event.Measured> runs = new ArrayList<>();
        private Traffic traffic = Traffic.NONE;

        /** The time during which any host was at work on it. */
        Duration time() {
            runs.sort(Comparator.comparing(Event.Measured::began));
            Duration total = Duration.ZERO;
            Instant counted = Instant.MIN;
            for (Event.Measured run : runs) {
                if (!run.ended().isAfter(counted)) continue;
                total = total.plus(Duration.between(run.began().isAfter(counted) ? run.began() : counted, run.ended()));
                counted = run.ended();
            }
            return total;
        }
    }

    public Profile(Screen out) {
        this.out = out;
    }

    @Override
    public synchronized void accept(Event event) {
        if (event instanceof Event.Measured run) {
            Cost cost = tasks.computeIfAbsent(new Key(run.origin(), run.turn().title()), key -> new Cost());
            cost.runs.add(run);
            cost.hosts.add(run.host());
            cost.traffic = cost.traffic.plus(run.traffic());
            hosts.add(run.host());
        }
        if (event instanceof Event.RunEnded && !tasks.isEmpty()) print();
    }

    private void print() {
        out.banner("PROFILE");
        out.line(Colour.PLAIN, ROW.formatted("seconds", "hosts", "round trips", "processes", "task"));
        tasks.forEach((task, cost) -> row(cost.time(), cost.hosts.size(), cost.traffic, task.title));
        row(
                tasks.values().stream().map(Cost::time).reduce(Duration.ZERO, Duration::plus),
                hosts.size(),
                tasks.values().stream().map(cost -> cost.traffic).reduce(Traffic.NONE, Traffic::plus),
                "(all tasks)");
        out.line(Colour.PLAIN, "Round trips and processes are for each host, on average.");
    }

    private void row(Duration time, int hostCount, Traffic traffic, String title) {
        out.line(
                Colour.PLAIN,
                ROW.formatted(
                        String.format(Locale.ROOT, "%.3f", time.toNanos() / 1e9),
                        hostCount,
                        String.format(Locale.ROOT, "%.1f", (double) traffic.roundTrips() / hostCount),
                        String.format(Locale.ROOT, "%.1f", (double) traffic.processes() / hostCount),
                        title));
    }
}
