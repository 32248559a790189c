package hpcplay.host.facts;

import static java.util.stream.Collectors.joining;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A line of /proc/net/if_inet6. */
record Ipv6Address(String device, String address, int prefix, String scope) {
    private static final Map<String, String> SCOPES = Map.of("00", "global", "10", "host", "20", "link", "40", "site");

    Map<String, Object> facts() {
        return new TreeMap<>(Map.of("address", address, "prefix", Integer.toString(prefix), "scope", scope));
    }

    /** The columns are address, index, prefix, scope, flags and interface. */
    static Ipv6Address parse(String line) {
        List<String> columns = Survey.words(line);
        String address = shortForm(columns.get(0));
        return new Ipv6Address(
                columns.get(5),
                address,
                Integer.parseInt(columns.get(2), 16),
                SCOPES.getOrDefault(columns.get(3), "global"));
    }

    /** Drops leading zeros, and the first of the longest runs of zero groups. */
    static String shortForm(String hex) {
        String full = IntStream.range(0, 8)
                .mapToObj(group -> Integer.toHexString(HexFormat.fromHexDigits(hex, group * 4, group * 4 + 4)))
                .collect(joining(":", ":", ":"));
        String shortened = IntStream.iterate(8, groups -> groups > 1, groups -> groups - 1)
                .mapToObj(groups -> ":" + "0:".repeat(groups))
                .filter(full::contains)
                .findFirst()
                .map(zeros -> full.replaceFirst(zeros, "::"))
                .orElse(full);
        return shortened.replaceAll("^:(?!:)|(?<!:):$", "");
    }
}
