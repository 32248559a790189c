package hpcplay.template.ip;

import hpcplay.template.runtime.Problem;
import hpcplay.value.Value;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Divides and joins networks. */
final class Subnets {
    private Subnets() {}

    /** The {@code ipsubnet} filter. It gives its numbers as text, as Ansible does. */
    static Value answer(Ip network, String query, Optional<BigInteger> index) {
        if (query.isEmpty()) return Value.of(network.cidr());
        if (!query.matches("\\d{1,9}")) return Value.of(place(network, query).toString());
        Ip resized = network.withPrefix(Integer.parseInt(query));
        if (resized.hostBits() < 0) return Value.FALSE;
        if (network.isSingle()) return around(resized, index.orElse(BigInteger.ZERO));
        int extraBits = resized.prefix() - network.prefix();
        if (extraBits < 0 && index.isEmpty())
            throw new Problem("a /" + query + " is larger than " + network.cidr() + ", so it is no subnet of it");
        if (index.isEmpty()) return Value.of(BigInteger.ONE.shiftLeft(extraBits).toString());
        return network.nth(index.get().shiftLeft(resized.hostBits()))
                .filter(address -> extraBits >= 0)
                .<Value>map(address -> Value.of(resized.at(address).cidr()))
                .orElse(Value.FALSE);
    }

    /** One of the networks that hold a host, counted from the largest, or from the smallest if negative. */
    private static Value around(Ip largest, BigInteger index) {
        int step = index.intValueExact();
        Ip chosen = largest.withPrefix((step < 0 ? Ip.bits(largest.version()) : largest.prefix()) + step);
        return chosen.isSingle() || chosen.hostBits() < 0 || chosen.prefix() < largest.prefix()
                ? Value.FALSE
                : Value.of(chosen.network().cidr());
    }

    /** Which of the outer network's subnets of its size this one is, counted from 1. */
    private static BigInteger place(Ip subnet, String outerText) {
        Ip outer = IpText.parse(outerText)
                .orElseThrow(() -> new Problem("'" + outerText + "' is neither a prefix length nor a network"));
        if (!outer.contains(subnet)) throw new Problem(subnet.cidr() + " is not in " + outer.cidr());
        return subnet.first()
                .subtract(outer.first())
                .shiftRight(subnet.hostBits())
                .add(BigInteger.ONE);
    }

    /** The fewest networks that hold exactly the same addresses. One that joins no other stays as written. */
    static List<Ip> merge(List<Ip> networks) {
        Deque<Ip> merged = new ArrayDeque<>();
        for (Ip network : networks.stream()
                .sorted(Comparator.comparingInt(Ip::version)
                        .thenComparing(Ip::first)
                        .thenComparingInt(Ip::prefix))
                .toList()) {
            if (!merged.isEmpty() && merged.getLast().contains(network)) {
                merged.addLast(merged.removeLast().network());
                continue;
            }
            Ip grown = network;
            while (!merged.isEmpty() && areHalves(merged.getLast(), grown))
                grown = merged.removeLast().withPrefix(grown.prefix() - 1).network();
            merged.addLast(grown);
        }
        return List.copyOf(merged);
    }

    /** The smallest network that holds both. */
    static Ip span(Ip one, Ip other) {
        if (one.version() != other.version()) throw new Problem("no network holds both IPv4 and IPv6 addresses");
        Ip span = one;
        while (!span.contains(other)) span = span.withPrefix(span.prefix() - 1);
        return span.network();
    }

    private static boolean areHalves(Ip lower, Ip upper) {
        return lower.prefix() == upper.prefix()
                && lower.prefix() > 0
                && lower.withPrefix(lower.prefix() - 1).contains(upper);
    }
}
