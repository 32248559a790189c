package hpcplay.inventory;

import hpcplay.source.Definitions;
import hpcplay.source.InputException;
import hpcplay.value.NodeSet;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a host as inventories write it: {@code node[01:34]}, {@code rack[a:c]-[1:9:2]}, {@code login:2222}. */
public final class HostRanges {
    static final int MAX_HOSTS = 100_000;

    private static final int LONGEST_NAME = 255;
    private static final Pattern NAME = Pattern.compile("[^\\s\\[\\]=,/]*+(?<=[^:])|[\\p{XDigit}:]*::");
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Z}&&[^ \\t]]");
    private static final Pattern WITH_PORT = Pattern.compile("((?:[^:\\[]++|\\[[^\\]]*+\\])++):(\\d{1,5})");
    private static final Pattern BRACKETED_IPV6 = Pattern.compile("\\[(\\p{XDigit}*:\\p{XDigit}*:[\\p{XDigit}:.]*)\\]");
    private static final Pattern ONE_FAMILY = Pattern.compile("([^\\[,]*)\\[([\\d,-]+)]");
    private static final Pattern BRACKETS = Pattern.compile("\\[([^\\]]*)\\]");
    private static final Pattern NUMBERS = Pattern.compile("(\\d{0,9}):(\\d{1,9})(?::0*([1-9]\\d{0,8}))?");
    private static final Pattern LETTERS = Pattern.compile("([a-z]:[a-z]|[A-Z]:[A-Z])(?::0*([1-9]\\d{0,8}))?");

    private HostRanges() {}

    static void add(InventoryBuilder inventory, String written, String group, Map<String, Value> own, Origin origin) {
        if (written.length() > LONGEST_NAME)
            throw new InputException(origin, "a host's name or range has at most " + LONGEST_NAME + " characters");
        Matcher invisible = INVISIBLE.matcher(written);
        if (invisible.find())
            throw new InputException(
                    origin,
                    "this host's name has the invisible character U+%04X; remove it"
                            .formatted(invisible.group().codePointAt(0)));
        Definitions variables = Definitions.copyOf(own);
        String pattern = written;
        Matcher withPort = WITH_PORT.matcher(written);
        if (withPort.matches()) {
            pattern = withPort.group(1);
            Map<String, Value> port = Map.of("ansible_port", Value.of(Long.parseLong(withPort.group(2))));
            if (!own.containsKey("ansible_port")) variables.addAll(Definitions.of(port, origin));
        }
        Matcher address = BRACKETED_IPV6.matcher(pattern);
        boolean isAddress =
                address.matches() && !NUMBERS.matcher(address.group(1)).matches();
        List<String> names = isAddress ? List.of(address.group(1)) : expand(pattern, origin);
        // The names of one range differ only in letters and digits.
        if (!isHostName(names.get(0))) {
            throw new InputException(
                    origin, "'" + written + "' is not a host name; write one name or range, such as node[01:34]");
        }
        inventory.addHosts(names, group, variables, origin);
    }

    /** The names in a range of Slurm's or of an inventory's, as a command line may give it. */
    public static List<String> namesIn(String range, Origin origin) {
        List<String> names = range.matches(".*\\[[^]]*:.*") ? expand(range, origin) : NodeSet.unfold(range);
        if (names.isEmpty() || !names.stream().allMatch(HostRanges::isHostName)) {
            throw new InputException(
                    origin,
                    "'" + range + "' is not a name or a range; write as in node[01-34], with the lower end first");
        }
        return names;
    }

    /** The lines of an inventory that give these names, in this order. */
    public static List<String> written(List<String> names) {
        String folded = NodeSet.fold(names);
        Matcher family = ONE_FAMILY.matcher(folded);
        if (!family.matches() || !NodeSet.unfold(folded).equals(names)) return names;
        return Stream.of(family.group(2).split(",", -1))
                .map(part -> family.group(1) + (part.contains("-") ? "[" + part.replace('-', ':') + "]" : part))
                .toList();
    }

    static boolean isHostName(String name) {
        return NAME.matcher(name).matches() && !name.startsWith("-");
    }

    private static List<String> expand(String pattern, Origin origin) {
        List<String> names = List.of("");
        Matcher brackets = BRACKETS.matcher(pattern);
        int done = 0;
        while (brackets.find()) {
            String between = pattern.substring(done, brackets.start());
            List<String> parts = range(brackets.group(1), origin);
            refuseOver((long) names.size() * parts.size(), origin);
            List<String> longer = new ArrayList<>();
            names.forEach(name -> parts.forEach(part -> longer.add(name + between + part)));
            names = longer;
            done = brackets.end();
        }
        String tail = pattern.substring(done);
        return names.stream().map(name -> name + tail).toList();
    }

    private static List<String> range(String range, Origin origin) {
        Matcher letters = LETTERS.matcher(range);
        if (letters.matches()) {
            return steps(range.charAt(0), range.charAt(2), letters.group(2) == null ? "1" : letters.group(2), origin)
                    .mapToObj(Character::toString)
                    .toList();
        }
        Matcher numbers = NUMBERS.matcher(range);
        if (!numbers.matches()) {
            String fix = range.matches("\\d+-\\d+")
                    ? "[" + range.replace('-', ':') + "]"
                    : "one range a line, as in [01:34]";
            throw new InputException(origin, "an inventory cannot read the range [" + range + "]; write " + fix);
        }
        String first = numbers.group(1).isEmpty() ? "0" : numbers.group(1);
        String last = numbers.group(2);
        boolean padded = first.length() > 1 && first.startsWith("0");
        if (padded && first.length() != last.length()) {
            throw new InputException(origin, "both ends of [" + range + "] must have the same number of digits");
        }
        String step = numbers.group(3) == null ? "1" : numbers.group(3);
        return steps(Integer.parseInt(first), Integer.parseInt(last), step, origin)
                .mapToObj(Integer::toString)
                .map(digits -> padded ? "0".repeat(first.length() - digits.length()) + digits : digits)
                .toList();
    }

    private static IntStream steps(int first, int last, String writtenStep, Origin origin) {
        if (first > last) throw new InputException(origin, "this range runs backwards; put its lower end first");
        int step = Integer.parseInt(writtenStep);
        refuseOver((last - first) / step + 1L, origin);
        return IntStream.iterate(first, number -> number <= last, number -> number + step);
    }

    private static void refuseOver(long count, Origin origin) {
        if (count > MAX_HOSTS) throw new InputException(origin, "this range gives more than " + MAX_HOSTS + " hosts");
    }
}
