package hpcplay.module.hpc.firewall;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * All that the cluster asks of one host's firewall.
 *
 * @param sets the blocks of each set of hosts that a rule names
 * @param routes whether traffic from and to the cluster's hosts is passed on
 * @param destinationSets whether a rule may name a set as its destination
 */
record RuleSet(List<Opening> openings, Map<String, List<String>> sets, boolean routes, boolean destinationSets) {
    /** An opening for a set with no hosts is left out. */
    static RuleSet of(List<Opening> wanted, boolean routes, Function<String, List<String>> addresses) {
        Map<String, List<String>> sets = new TreeMap<>();
        Stream.concat(
                        wanted.stream().filter(Opening::isFromSet).map(Opening::source),
                        routes ? Stream.of(Opening.CLUSTER) : Stream.empty())
                .distinct()
                .forEach(name -> sets.put(name, Blocks.covering(addresses.apply(name))));
        sets.values().removeIf(List::isEmpty);
        List<Opening> openings = wanted.stream()
                .filter(opening -> !opening.isFromSet() || sets.containsKey(opening.source()))
                .distinct()
                .toList();
        return new RuleSet(openings, sets, routes, true);
    }

    RuleSet withDestinationSets(boolean allowed) {
        return new RuleSet(openings, sets, routes, allowed);
    }
}
