package hpcplay.template.ip;

import hpcplay.template.runtime.Problem;
import java.math.BigInteger;
import java.util.Optional;
import java.util.stream.Stream;

/** An IPv4 or IPv6 address with a prefix length: a host, a network, or a host within its network. */
record Ip(int version, BigInteger address, int prefix) {
    static Ip host(int version, BigInteger address) {
        if (address.signum() < 0 || address.bitLength() > bits(version))
            throw new Problem("the result is outside the range of IPv" + version + " addresses");
        return new Ip(version, address, bits(version));
    }

    static int bits(int version) {
        return version == 4 ? 32 : 128;
    }

    int hostBits() {
        return bits(version) - prefix;
    }

    BigInteger size() {
        return BigInteger.ONE.shiftLeft(hostBits());
    }

    BigInteger hostMask() {
        return size().subtract(BigInteger.ONE);
    }

    BigInteger netMask() {
        return withPrefix(0).hostMask().xor(hostMask());
    }

    BigInteger first() {
        return address.andNot(hostMask());
    }

    BigInteger last() {
        return address.or(hostMask());
    }

    /** A point-to-point network has neither a network nor a broadcast address. */
    BigInteger firstUsable() {
        return hostBits() > 1 ? first().add(BigInteger.ONE) : first();
    }

    BigInteger lastUsable() {
        return hostBits() > 1 ? last().subtract(BigInteger.ONE) : last();
    }

    boolean isUsable(BigInteger other) {
        return firstUsable().compareTo(other) <= 0 && other.compareTo(lastUsable()) <= 0;
    }

    boolean isSingle() {
        return hostBits() == 0;
    }

    /** Whether the address is its network's own, as in 10.0.0.0/8. */
    boolean isNetwork() {
        return !isSingle() && address.equals(first());
    }

    /** The address at this place in the network; a negative one counts from the end. */
    Optional<BigInteger> nth(BigInteger index) {
        BigInteger offset = index.signum() < 0 ? index.add(size()) : index;
        return offset.signum() < 0 || offset.compareTo(size()) >= 0
                ? Optional.empty()
                : Optional.of(first().add(offset));
    }

    Ip network() {
        return at(first());
    }

    Ip at(BigInteger other) {
        return new Ip(version, other, prefix);
    }

    Ip withPrefix(int other) {
        return new Ip(version, address, other);
    }

    boolean contains(Ip other) {
        return version == other.version
                && prefix <= other.prefix
                && other.withPrefix(prefix).first().equals(first());
    }

    /** Whether the address lies in one of these networks, which are separated by spaces. */
    boolean isIn(String networks) {
        return Stream.of(networks.split(" ", -1))
                .anyMatch(network -> IpText.parse(network).orElseThrow().contains(host(version, address)));
    }

    /** Another number, written as an address of this version. */
    String text(BigInteger number) {
        return IpText.format(version, number);
    }

    String text() {
        return text(address);
    }

    String cidr() {
        return text() + "/" + prefix;
    }
}
