package hpcplay.host.facts;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** An address of an interface, or the destination of a route. */
record Ipv4Address(String device, int bits, int prefix) {
    static int bits(String dotted) {
        return Arrays.stream(dotted.split("\\."))
                .mapToInt(Integer::parseInt)
                .reduce(0, (bits, part) -> bits << 8 | part);
    }

    static String dotted(int bits) {
        return (bits >>> 24) + "." + (bits >> 16 & 255) + "." + (bits >> 8 & 255) + "." + (bits & 255);
    }

    boolean isLoopback() {
        return bits >>> 24 == 127;
    }

    boolean inSubnet(int other) {
        return ((bits ^ other) & mask()) == 0;
    }

    Map<String, Object> facts() {
        return new TreeMap<>(Map.of(
                "address", dotted(bits),
                "broadcast", isLoopback() || prefix > 30 ? "" : dotted(bits | ~mask()),
                "netmask", dotted(mask()),
                "network", dotted(bits & mask()),
                "prefix", Integer.toString(prefix)));
    }

    private int mask() {
        return (int) (-1L << (32 - prefix));
    }
}
