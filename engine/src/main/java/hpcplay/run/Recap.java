package hpcplay.run;

import java.util.List;
import java.util.Map;

/**
 * How a run ended.
 *
 * @param tallies of each host that had a task, by name
 * @param lost the hosts that failed or were unreachable, and stayed so
 */
public record Recap(Map<String, Tally> tallies, List<String> lost) {
    public boolean changed() {
        return tallies.values().stream().anyMatch(tally -> tally.changed() > 0);
    }

    public boolean unreachable() {
        return lost.stream()
                .anyMatch(host -> tallies.getOrDefault(host, Tally.NONE).unreachable() > 0);
    }
}
