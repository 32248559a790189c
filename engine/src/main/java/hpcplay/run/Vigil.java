package hpcplay.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Knows which hosts are at work on which task, and tells of those that take long. Threads may share it. */
final class Vigil {
    private static final Duration FIRST_WORD = Duration.ofSeconds(10);
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);

    private record Work(Turn turn, String host, long began) {
        Duration age() {
            return Duration.ofNanos(System.nanoTime() - began);
        }
    }

    private final Consumer<Event> events;
    private final Set<Work> running = ConcurrentHashMap.newKeySet();
    private final AtomicInteger openQuestions = new AtomicInteger();
    private long lastWord = System.nanoTime();

    Vigil(Consumer<Event> events) {
        this.events = events;
    }

    <T> T during(Turn turn, String host, Supplier<T> task) {
        Work work = new Work(turn, host, System.nanoTime());
        running.add(work);
        try {
            return task.get();
        } finally {
            running.remove(work);
        }
    }

    /** Speaks after 10, 20, 40 and 80 seconds of the oldest work, and then at a steady pace. */
    synchronized void tick() {
        Duration oldest =
                running.stream().map(Work::age).max(Comparator.naturalOrder()).orElse(Duration.ZERO);
        Duration silence = Duration.ofNanos(System.nanoTime() - lastWord);
        boolean due = silence.compareTo(LONGEST_SILENCE) >= 0 || silence.compareTo(oldest.dividedBy(2)) >= 0;
        if (oldest.compareTo(FIRST_WORD) >= 0 && due && openQuestions.get() == 0) tell();
    }

    /** Names all that is running. Free hosts have a turn each, so tasks are told apart by title. */
    synchronized void tell() {
        lastWord = System.nanoTime();
        Map<String, List<Work>> byTitle = new TreeMap<>();
        running.forEach(work -> byTitle.computeIfAbsent(work.turn().title(), title -> new ArrayList<>())
                .add(work));
        byTitle.forEach((title, works) -> events.accept(new Event.Waiting(
                title,
                works.stream().map(Work::host).toList(),
                works.stream().map(Work::age).max(Comparator.naturalOrder()).orElseThrow())));
    }

    /** Keeps silent while the operator is asked. */
    Optional<String> quietly(Supplier<Optional<String>> asking) {
        openQuestions.incrementAndGet();
        try {
            return asking.get();
        } finally {
            openQuestions.decrementAndGet();
        }
    }
}
