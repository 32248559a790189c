package hpcplay.value;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes and reads host names in Slurm's hostlist syntax. */
public final class NodeSet {
    // Only a number at the end is folded: older Slurm versions refuse text after the closing bracket.
    private static final Pattern NUMBERED = Pattern.compile("(.*?)(\\d*)", Pattern.DOTALL);
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final Pattern BRACKETED = Pattern.compile("([^\\[]*+)\\[(\\d{1,9}(?:[,-]\\d{1,9})*+)](.*)");
    private static final int LARGEST_FAMILY = 100_000;

    private record Name(String prefix, String digits) {
        static Name of(String name) {
            Matcher parts = NUMBERED.matcher(name);
            return parts.matches() ? new Name(parts.group(1), parts.group(2)) : new Name(name, "");
        }
    }

    private NodeSet() {}

    /** Folds names into {@code gpu1,node[01-03,07]}: in natural order, each once, and with zero padding kept. */
    public static String fold(Collection<String> names) {
        Map<Name, List<String>> families = new LinkedHashMap<>();
        sorted(names).stream()
                .map(Name::of)
                .forEach(name -> families.computeIfAbsent(
                                new Name(name.prefix(), name.digits().isEmpty() ? "" : "0"), key -> new ArrayList<>())
                        .add(name.digits()));
        StringJoiner folded = new StringJoiner(",");
        families.forEach((family, numbers) ->
                folded.add(family.prefix() + (numbers.size() == 1 ? numbers.get(0) : ranges(numbers))));
        return folded.toString();
    }

    /** Each name once, with node2 before node10. */
    public static List<String> sorted(Collection<String> names) {
        Map<String, String> byKey = new TreeMap<>();
        names.forEach(name -> byKey.put(naturalKey(name), name));
        return List.copyOf(byKey.values());
    }

    /** Cuts at the commas that are outside brackets. */
    public static List<String> split(String folded) {
        return Stream.of(folded.split(",(?![\\d,-]*])", -1))
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .toList();
    }

    /**
     * Undoes {@link #fold}, and Slurm's {@code rack[1-2]-n[1-4]}. A part in any other form, or beyond any cluster's size,
     * counts as one name.
     */
    public static List<String> unfold(String folded) {
        List<String> names = new ArrayList<>();
        for (String part : split(folded)) {
            List<String> members = members(part);
            names.addAll(members.size() > LARGEST_FAMILY ? List.of(part) : members);
        }
        return names;
    }

    private static List<String> members(String part) {
        Matcher family = BRACKETED.matcher(part);
        if (!family.matches()) return List.of(part);
        List<String> endings = members(family.group(3));
        return Stream.of(family.group(2).split(",", -1))
                .flatMap(NodeSet::numbers)
                .flatMap(number -> endings.stream().map(ending -> family.group(1) + number + ending))
                .limit(LARGEST_FAMILY + 1)
                .toList();
    }

    private static Stream<String> numbers(String range) {
        String[] ends = range.split("-", -1);
        long last = Long.parseLong(ends[ends.length - 1]);
        return Stream.iterate(ends[0], number -> Long.parseLong(number) <= last, NodeSet::successor);
    }

    /** Puts each number's width before it, so that text order is numeric order within one padding. */
    private static String naturalKey(String name) {
        return DIGITS.matcher(name)
                .replaceAll(number ->
                        Integer.toString(10_000 + number.group().length()).substring(1) + number.group());
    }

    private static String ranges(List<String> numbers) {
        StringJoiner ranges = new StringJoiner(",", "[", "]");
        int start = 0;
        for (int i = 0; i < numbers.size(); i++) {
            if (i + 1 < numbers.size() && numbers.get(i + 1).equals(successor(numbers.get(i)))) continue;
            ranges.add(start == i ? numbers.get(i) : numbers.get(start) + "-" + numbers.get(i));
            start = i + 1;
        }
        return ranges.toString();
    }

    private static String successor(String digits) {
        String next = new BigInteger(digits).add(BigInteger.ONE).toString();
        return "0".repeat(Math.max(0, digits.length() - next.length())) + next;
    }
}
