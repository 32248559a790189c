package hpcplay.template.ip;

import hpcplay.template.runtime.Budget;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads and writes addresses. The JDK's parser would take a mistyped one for a name, and ask DNS. */
final class IpText {
    private static final Pattern IPV4 = Pattern.compile("(?:(?:25[0-5]|(?:2[0-4]|1\\d|[1-9]?)\\d)(?:\\.(?!$)|$)){4}");
    private static final Pattern GROUPS = Pattern.compile("(?:\\p{XDigit}{1,4}(?::\\p{XDigit}{1,4}){0,7})?");

    private IpText() {}

    /** An address, alone or with a prefix length, a netmask or a hostmask after a slash. */
    static Optional<Ip> parse(String text) {
        Budget.spend(Budget.Work.LONG_STEP, 2);
        String[] parts = text.split("/", 2);
        return address(parts[0]).flatMap(host -> parts.length == 1 ? Optional.of(host) : withMask(host, parts[1]));
    }

    /** As {@link #parse}, but the address may also be a number, which is IPv4 where that fits and is not ruled out. */
    static Optional<Ip> parseLeniently(String text, boolean preferIpv6) {
        if (!text.matches("\\d{1,39}(/\\d{1,3})?")) return parse(text);
        String[] parts = text.split("/", 2);
        BigInteger number = new BigInteger(parts[0]);
        return Stream.of(4, 6)
                .filter(version -> number.bitLength() <= Ip.bits(version))
                .filter(version -> version == 6 || !preferIpv6 || parts.length == 2)
                .map(version -> Ip.host(version, number))
                .flatMap(host -> parts.length == 1 ? Stream.of(host) : withMask(host, parts[1]).stream())
                .findFirst();
    }

    static Optional<Ip> address(String text) {
        if (text.contains(":")) return ipv6(text).map(number -> Ip.host(6, number));
        return ipv4(text).map(number -> Ip.host(4, number));
    }

    static String format(int version, BigInteger number) {
        if (version == 4) {
            return IntStream.of(24, 16, 8, 0)
                    .mapToObj(shift -> Integer.toString(number.intValue() >>> shift & 255))
                    .collect(Collectors.joining("."));
        }
        BigInteger high = number.shiftRight(32);
        if (high.equals(BigInteger.valueOf(0xffff))) return "::ffff:" + format(4, number);
        if (high.signum() == 0 && number.bitLength() > 16) return "::" + format(4, number);
        String full = IntStream.range(0, 8)
                .mapToObj(group ->
                        Integer.toHexString(number.shiftRight(112 - 16 * group).intValue() & 0xffff))
                .collect(Collectors.joining(":", ":", ":"));
        String zeros = ":0:0:";
        while (full.contains(zeros + "0:")) zeros += "0:";
        return full.replaceFirst(zeros, "::").replaceAll("^:(?!:)|(?<!:):$", "");
    }

    static boolean isHostMask(BigInteger number) {
        return number.bitCount() == number.bitLength();
    }

    static boolean isNetMask(Ip mask) {
        return isHostMask(mask.withPrefix(0).hostMask().xor(mask.address()));
    }

    private static Optional<Ip> withMask(Ip host, String mask) {
        if (mask.matches("\\d{1,3}"))
            return Optional.of(host.withPrefix(Integer.parseInt(mask))).filter(ip -> ip.hostBits() >= 0);
        return address(mask)
                .filter(ip -> ip.version() == host.version() && (isNetMask(ip) || isHostMask(ip.address())))
                .map(ip -> host.withPrefix(
                        isNetMask(ip)
                                ? ip.address().bitCount()
                                : host.prefix() - ip.address().bitCount()));
    }

    private static Optional<BigInteger> ipv4(String text) {
        if (!IPV4.matcher(text).matches()) return Optional.empty();
        return Optional.of(BigInteger.valueOf(Stream.of(text.split("\\.", -1))
                .mapToLong(Long::parseLong)
                .reduce(0, (number, octet) -> number << 8 | octet)));
    }

    private static Optional<BigInteger> ipv6(String text) {
        int tail = text.lastIndexOf(':') + 1;
        String hex = ipv4(text.substring(tail))
                .map(low -> text.substring(0, tail) + "%x:%x".formatted(low.intValue() >>> 16, low.intValue() & 0xffff))
                .orElse(text);
        List<String> halves = List.of(hex.split("::", 2));
        if (!halves.stream().allMatch(half -> GROUPS.matcher(half).matches())) return Optional.empty();
        List<String> digits = halves.stream().map(IpText::padded).toList();
        int missing = 32 - String.join("", digits).length();
        if (halves.size() == 1 ? missing != 0 : missing <= 0) return Optional.empty();
        return Optional.of(new BigInteger(String.join("0".repeat(missing), digits), 16));
    }

    private static String padded(String groups) {
        return Stream.of(groups.split(":", -1))
                .filter(group -> !group.isEmpty())
                .map(group -> "0".repeat(4 - group.length()) + group)
                .collect(Collectors.joining());
    }
}
