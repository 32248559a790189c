package hpcplay.inventory;

import hpcplay.source.Excerpt;
import hpcplay.source.InputException;
import hpcplay.source.Spelling;
import hpcplay.source.Warnings;
import hpcplay.template.PythonRegex;
import hpcplay.value.NodeSet;
import hpcplay.value.Origin;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses hosts: {@code workers:&gpu:!node07}, {@code node*}, {@code node[01-34]}, {@code ~node0[1-4]}, {@code head[0]}. */
public record HostPattern(String text, Origin origin) {
    private static final List<String> LOCAL_NAMES = List.of("localhost", "127.0.0.1", "::1");
    private static final int MOST_WILDCARDS = 1000;
    private static final Pattern COMMA = Pattern.compile(",(?![\\d,-]{0,2000}+])");
    /** Brackets with single digits mean the same to Slurm and in a wildcard. With a longer number, they are Slurm's. */
    private static final Pattern SLURM_RANGE = Pattern.compile("\\[(?=[\\d,-]*?(?:\\d\\d[-,]|[-,]\\d\\d))[\\d,-]++]");

    private static final Pattern COLON_TERM = Pattern.compile("(?:[^\\s:\\[]++|\\[[^\\]]*+\\]?)++");
    private static final Pattern SUBSCRIPT = Pattern.compile("(.+)\\[(?:(-?\\d{1,9})|(\\d{0,9}):(\\d{0,9}))\\]");

    /** Whether the name means the machine that hpcplay runs on, when the inventory does not list it. */
    public static boolean isImplicitlyLocal(String name, Inventory inventory) {
        return LOCAL_NAMES.contains(name) && !inventory.hasHost(name);
    }

    /** Unions come first, then intersections and exclusions, wherever they were written. */
    public List<String> select(Inventory inventory, Warnings warnings) {
        List<String> terms = terms(inventory);
        List<String> unions =
                terms.stream().filter(term -> !term.matches("[&!].*")).toList();
        Set<String> hosts = new LinkedHashSet<>();
        if (unions.isEmpty() && !terms.isEmpty()) hosts.addAll(inventory.hostsIn(Inventory.ALL));
        unions.forEach(term -> hosts.addAll(matching(term, inventory, warnings)));
        for (String term : terms) {
            if (term.startsWith("&")) hosts.retainAll(Set.copyOf(matching(term.substring(1), inventory, warnings)));
            if (term.startsWith("!")) hosts.removeAll(Set.copyOf(matching(term.substring(1), inventory, warnings)));
        }
        return List.copyOf(hosts);
    }

    private List<String> terms(Inventory inventory) {
        List<String> terms = new ArrayList<>();
        for (String written : COMMA.split(text, -1)) {
            String part = written.strip();
            // An IPv6 address has colons of its own.
            if (inventory.hasHost(part.replaceFirst("^[&!]", "")) || LOCAL_NAMES.contains(part)) terms.add(part);
            else COLON_TERM.matcher(part).results().forEach(term -> terms.add(term.group()));
        }
        return terms;
    }

    private List<String> matching(String term, Inventory inventory, Warnings warnings) {
        if (term.startsWith("~")) return named(term, inventory, warnings);
        if (SLURM_RANGE.matcher(term).find() || isOneNumber(term, inventory)) return ranged(term, inventory, warnings);
        Matcher subscript = SUBSCRIPT.matcher(term);
        if (!subscript.matches()) return named(term, inventory, warnings);
        List<String> hosts = named(subscript.group(1), inventory, warnings);
        if (subscript.group(2) != null) {
            int index = Integer.parseInt(subscript.group(2));
            int position = index < 0 ? hosts.size() + index : index;
            return position >= 0 && position < hosts.size() ? List.of(hosts.get(position)) : List.of();
        }
        int first = subscript.group(3).isEmpty() ? 0 : Integer.parseInt(subscript.group(3));
        int last = subscript.group(4).isEmpty() ? hosts.size() : Integer.parseInt(subscript.group(4));
        return hosts.stream().limit(last + 1L).skip(first).toList();
    }

    /** Slurm's {@code node[07]} looks like a subscript, which it is only if 'node' means any hosts. */
    private boolean isOneNumber(String term, Inventory inventory) {
        Matcher subscript = SUBSCRIPT.matcher(term);
        return subscript.matches()
                && term.matches(".*\\[\\d+]")
                && found(subscript.group(1), inventory).isEmpty()
                && NodeSet.unfold(term).stream().anyMatch(inventory::hasHost);
    }

    private List<String> ranged(String term, Inventory inventory, Warnings warnings) {
        List<String> names = NodeSet.unfold(term);
        boolean wild = term.contains("*") || term.contains("?");
        if (names.isEmpty() || names.get(0).contains("[") || (wild && names.size() > MOST_WILDCARDS)) {
            throw new InputException(
                    origin,
                    "'" + term + "' is not a usable range; write it as in node[01-16,20], with the lower end first");
        }
        Set<String> hosts = new LinkedHashSet<>();
        List<String> missing = new ArrayList<>();
        for (String name : names) {
            List<String> meant = wild || inventory.hasHost(name) ? found(name, inventory) : inventory.hostsIn(name);
            if (meant.isEmpty()) missing.add(name);
            hosts.addAll(meant);
        }
        if (!missing.isEmpty())
            warnings.warn(origin, "no host or group matches " + NodeSet.fold(missing) + Excerpt.below(origin));
        return List.copyOf(hosts);
    }

    private List<String> named(String term, Inventory inventory, Warnings warnings) {
        List<String> hosts = found(term, inventory);
        if (hosts.isEmpty() && !inventory.groups().containsKey(term)) {
            List<String> names = new ArrayList<>(inventory.groups().keySet());
            names.addAll(inventory.hostsIn(Inventory.ALL));
            warnings.warn(
                    origin,
                    "no host or group matches '" + term + "'" + Spelling.suggestion(term, names)
                            + Excerpt.below(origin));
        }
        return hosts;
    }

    private List<String> found(String term, Inventory inventory) {
        if (inventory.groups().containsKey(term)) return inventory.hostsIn(term);
        if (inventory.hasHost(term) || isImplicitlyLocal(term, inventory)) return List.of(term);
        Predicate<String> matches = matcher(term);
        Set<String> hosts = new LinkedHashSet<>();
        inventory.groups().keySet().stream().filter(matches).forEach(group -> hosts.addAll(inventory.hostsIn(group)));
        inventory.hostsIn(Inventory.ALL).stream().filter(matches).forEach(hosts::add);
        return List.copyOf(hosts);
    }

    private Predicate<String> matcher(String term) {
        String regex = term.startsWith("~")
                ? term.substring(1)
                : term.replaceAll("[\\\\.+(){}^$|]", "\\\\$0")
                                .replace("[!", "[^")
                                .replace("?", ".")
                                .replaceAll("\\*+", ".*")
                        + "$";
        try {
            PythonRegex pattern = PythonRegex.compile(regex, 0);
            return name -> matches(pattern, name, term);
        } catch (IllegalArgumentException e) {
            throw new InputException(origin, "'" + term + "' is not a valid host pattern: " + e.getMessage());
        }
    }

    private boolean matches(PythonRegex pattern, String name, String term) {
        try {
            return pattern.matcher(name).lookingAt();
        } catch (InputException e) {
            throw new InputException(origin, "'" + term + "' is not a usable host pattern: " + e.problem());
        }
    }
}
