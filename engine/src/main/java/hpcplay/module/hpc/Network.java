package hpcplay.module.hpc;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An IPv4 address with its prefix length, such as 10.0.0.5/24. */
public record Network(String address, int prefixLength) {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern CIDR = Pattern.compile("(" + OCTET + "(?:\\." + OCTET + "){3})/(3[0-2]|[12]?\\d)");

    public static Optional<Network> parse(String text) {
        Matcher parts = CIDR.matcher(text);
        return parts.matches()
                ? Optional.of(new Network(parts.group(1), Integer.parseInt(parts.group(2))))
                : Optional.empty();
    }

    boolean contains(Network other) {
        return (bits() ^ other.bits()) >> (32 - prefixLength) == 0;
    }

    public long bits() {
        long bits = 0;
        for (String octet : address.split("\\.", -1)) bits = bits << 8 | Long.parseLong(octet);
        return bits;
    }

    @Override
    public String toString() {
        return address + "/" + prefixLength;
    }
}
