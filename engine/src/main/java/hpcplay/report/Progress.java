package hpcplay.report;

import hpcplay.run.Event;
import hpcplay.run.Turn;
import hpcplay.value.NodeSet;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Follows a run's events, to say in one line where it stands. */
final class Progress {
    /** A host that has worked this long on a task is named. */
    private static final Duration SLOW = Duration.ofSeconds(2);

    private static final int SHORTEST_TITLE = 16;
    private static final String GAP = "  ";
    private static final String CUT = "...";

    private record Work(Turn turn, Instant began) {}

    private final Instant began;
    /** By host, the oldest first. */
    private final Map<String, Work> running = new LinkedHashMap<>();

    private final Set<String> done = new HashSet<>();
    private final Set<String> retrying = new HashSet<>();
    private Optional<Event.TaskStarted> task = Optional.empty();

    Progress(Instant began) {
        this.began = began;
    }

    void add(Event event, Instant now) {
        if (event instanceof Event.TaskStarted started) {
            task = Optional.of(started).filter(Event.TaskStarted::inStep);
            done.clear();
        } else if (event instanceof Event.Began work) {
            running.put(work.host(), new Work(work.turn(), now));
        } else if (event instanceof Event.Retrying retry) {
            retrying.add(retry.host());
        } else if (event instanceof Event.Measured work) {
            running.remove(work.host());
            retrying.remove(work.host());
            if (task.filter(started -> started.turn().equals(work.turn())).isPresent()) done.add(work.host());
        }
    }

    /** As in "0:42  Install Slurm  31/34  waiting for node[07-09] (12 s)"; empty while no host is at work. */
    String line(Instant now, int width) {
        if (running.isEmpty()) return "";
        Work oldest = running.values().iterator().next();
        Duration time = Duration.between(began, now);
        String clock = String.format(Locale.ROOT, "%d:%02d", time.toMinutes(), time.toSecondsPart()) + GAP;
        String count = GAP
                + task.filter(started -> started.turn().equals(oldest.turn()))
                        .map(started -> done.size() + "/" + started.hosts().size())
                        .orElse(running.size() + " at work");
        String title = Screen.printable(oldest.turn().title()).replaceAll("\\s+", " ");

        int room = width - clock.length() - count.length();
        String slow =
                slowHosts(now, Duration.between(oldest.began(), now), room - Math.min(title.length(), SHORTEST_TITLE));
        return cut(clock + cut(title, room - slow.length()) + count + slow, width);
    }

    private String slowHosts(Instant now, Duration longest, int room) {
        List<String> hosts = running.entrySet().stream()
                .filter(work -> Duration.between(work.getValue().began(), now).compareTo(SLOW) >= 0)
                .map(Map.Entry::getKey)
                .toList();
        if (hosts.isEmpty()) return "";
        String lead = GAP + (retrying.containsAll(hosts) ? "retrying on " : "waiting for ");
        String age = " (" + longest.toSeconds() + " s)";
        String others = hosts.size() > 1 ? " and " + (hosts.size() - 1) + " more" : "";
        return Stream.of(lead + NodeSet.fold(hosts) + age, lead + hosts.get(0) + others + age, GAP + hosts.get(0) + age)
                .map(Screen::printable)
                .filter(text -> text.length() <= room)
                .findFirst()
                .orElse("");
    }

    private static String cut(String text, int width) {
        if (text.length() <= width) return text;
        return width <= CUT.length() ? "" : text.substring(0, width - CUT.length()) + CUT;
    }
}
