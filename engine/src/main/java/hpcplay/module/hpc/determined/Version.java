package hpcplay.module.hpc.determined;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A version as it was written, which compares by its numbers. One that is left out counts as 0. */
record Version(String text, List<Long> numbers) implements Comparable<Version> {
    /** A package's epoch, as in 2:1.21, is no part of it. */
    private static final Pattern NUMBERS = Pattern.compile("(?:\\d+:)?(\\d{1,18}(?:[._]\\d{1,18})*+)");

    /** The first version in the text. */
    static Optional<Version> find(String text) {
        Matcher found = NUMBERS.matcher(text);
        if (!found.find()) return Optional.empty();
        return Optional.of(new Version(
                found.group(1),
                Stream.of(found.group(1).split("[._]", -1)).map(Long::valueOf).toList()));
    }

    static Version of(String literal) {
        return find(literal).orElseThrow();
    }

    boolean atLeast(String literal) {
        return compareTo(of(literal)) >= 0;
    }

    long number(int place) {
        return place < numbers.size() ? numbers.get(place) : 0;
    }

    @Override
    public int compareTo(Version other) {
        for (int place = 0; place < Math.max(numbers.size(), other.numbers.size()); place++) {
            int order = Long.compare(number(place), other.number(place));
            if (order != 0) return order;
        }
        return 0;
    }
}
