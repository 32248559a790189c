package hpcplay.template.ip;

import hpcplay.template.runtime.Problem;
import hpcplay.value.Value;
import hpcplay.value.Value.Int;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The questions that {@code ipaddr} answers about one address. Where one does not apply, the answer is none for some
 * and false for others, as in Ansible.
 *
 * @param written the value as the user gave it, which a question of yes or no hands back
 */
record IpQuery(Ip ip, String written, boolean hasPrefix) {
    private static final BigInteger IPV4_MAPPED = BigInteger.valueOf(0xffffL << 32);

    static Optional<IpQuery> of(String text, boolean preferIpv6) {
        return IpText.parseLeniently(text, preferIpv6)
                .map(ip -> new IpQuery(ip, text.matches("[\\d/]+") ? ip.cidr() : text, text.contains("/")));
    }

    Value answer(String query) {
        return switch (query) {
            case "" -> Value.of(hasPrefix ? ip.cidr() : ip.text());
            case "bool" -> Value.TRUE;
            case "version" -> Value.of(ip.version());
            case "type" -> Value.of(ip.isNetwork() ? "network" : "address");
            case "address", "ip" -> when(!ip.isNetwork() || ip.version() == 6 || ip.hostBits() == 1, ip.text());
            case "host" -> when(!ip.isNetwork() || ip.hostBits() == 1, ip.cidr());
            case "address/prefix", "host/prefix", "hostnet", "gateway", "gw", "router" ->
                ip.isUsable(ip.address()) ? Value.of(ip.cidr()) : Value.FALSE;
            case "ip/prefix" -> when(isInterface(), ip.cidr());
            case "ip_netmask" -> when(isInterface(), ip.text() + " " + ip.text(ip.netMask()));
            case "cidr" -> Value.of(ip.cidr());
            case "int" -> hasPrefix ? Value.of(ip.address() + "/" + ip.prefix()) : new Int(ip.address());
            case "revdns" -> Value.of(reverseName());
            case "wrap" ->
                Value.of(ip.version() == 4 ? written : "[" + ip.text() + "]" + (hasPrefix ? "/" + ip.prefix() : ""));
            case "ipv4", "v4" -> ip.version() == 4 ? Value.of(written) : asIpv4();
            case "ipv6", "v6" ->
                Value.of(
                        ip.version() == 6 ? written : new Ip(6, ip.address().or(IPV4_MAPPED), ip.prefix() + 96).cidr());
            case "6to4" -> sixToFour();
            default -> aboutNetwork(query);
        };
    }

    private Value aboutNetwork(String query) {
        return switch (query) {
            case "prefix" -> Value.of(ip.prefix());
            case "netmask" -> Value.of(ip.text(ip.netMask()));
            case "hostmask", "wildcard" -> Value.of(ip.text(ip.hostMask()));
            case "network", "network_id" -> Value.of(ip.network().text());
            case "subnet", "network/prefix" -> Value.of(ip.network().cidr());
            case "net" -> when(ip.isNetwork(), ip.cidr());
            case "network_netmask" -> Value.of(ip.network().text() + " " + ip.text(ip.netMask()));
            case "network_wildcard" -> Value.of(ip.network().text() + " " + ip.text(ip.hostMask()));
            case "broadcast" -> when(ip.hostBits() > 1, ip.text(ip.last()));
            case "size" -> new Int(ip.size());
            case "size_usable" ->
                ip.isSingle()
                        ? Value.of(0)
                        : new Int(ip.lastUsable().subtract(ip.firstUsable()).add(BigInteger.ONE));
            case "first_usable" -> usable(ip.firstUsable());
            case "last_usable" -> usable(ip.lastUsable());
            case "next_usable" -> usable(ip.address().add(BigInteger.ONE));
            case "previous_usable" -> usable(ip.address().subtract(BigInteger.ONE));
            case "range_usable" -> when(hasRange(), ip.text(ip.firstUsable()) + "-" + ip.text(ip.lastUsable()));
            case "peer" -> peer();
            default -> aboutMembership(query);
        };
    }

    private Value aboutMembership(String query) {
        return switch (query) {
            case "loopback", "lo" -> when(ip.isIn(IpRanges.LOOPBACK), written);
            case "link-local" -> when(ip.isIn(IpRanges.LINK_LOCAL), written);
            case "multicast" -> when(isMulticast(), written);
            case "unicast" -> when(!isMulticast(), written);
            case "private" -> when(!IpRanges.isGlobal(ip), written);
            case "public" -> when(isPublic(), written);
            default -> query.matches("[-+]?\\d+") ? nth(new BigInteger(query)) : within(query);
        };
    }

    private Value nth(BigInteger index) {
        if (ip.isSingle()) return answer("");
        return ip.nth(index)
                .<Value>map(address -> Value.of(ip.at(address).cidr()))
                .orElse(Value.FALSE);
    }

    private Value within(String query) {
        Ip network = IpText.parse(query)
                .orElseThrow(() -> new Problem("unknown query '" + query
                        + "'; give a number, a network, or a word such as address, network, netmask or prefix"));
        return when(network.contains(ip), written);
    }

    private boolean isInterface() {
        return ip.hostBits() == 1 || !(ip.isSingle() || ip.isNetwork());
    }

    private boolean isMulticast() {
        return ip.at(ip.first()).isIn(IpRanges.MULTICAST) && ip.at(ip.last()).isIn(IpRanges.MULTICAST);
    }

    private boolean isPublic() {
        return IpRanges.isGlobal(ip)
                && !ip.isIn(IpRanges.MULTICAST)
                && !IpText.isNetMask(ip)
                && !IpText.isHostMask(ip.address());
    }

    private boolean hasRange() {
        if (!hasPrefix) throw new Problem("'" + written + "' is not a network; add its prefix, as in /24");
        return !ip.isSingle();
    }

    private Value usable(BigInteger address) {
        return hasRange() && ip.isUsable(address) ? Value.of(ip.text(address)) : Value.NONE;
    }

    private Value peer() {
        if (!hasRange() || ip.hostBits() > 2 || !ip.isUsable(ip.address()))
            throw new Problem("'" + written + "' is not one end of a point-to-point network");
        return Value.of(ip.text(ip.address().xor(ip.hostMask())));
    }

    private Value asIpv4() {
        if (ip.prefix() < 96 || !ip.isIn("::/96 ::ffff:0:0/96")) return Value.FALSE;
        return Value.of(new Ip(4, ip.address().andNot(IPV4_MAPPED), ip.prefix() - 96).cidr());
    }

    private Value sixToFour() {
        if (ip.isNetwork()) return Value.FALSE;
        if (ip.version() == 6) return ip.isIn("2002::/16") ? Value.of(written) : Value.FALSE;
        if (IpRanges.isGlobal(ip) && !isPublic()) return Value.FALSE;
        int bits = ip.address().intValue();
        return Value.of("2002:%04x:%04x::1/48".formatted(bits >>> 16, bits & 0xffff));
    }

    private String reverseName() {
        List<String> labels = new ArrayList<>(List.of(
                ip.version() == 4
                        ? ip.text().split("\\.", -1)
                        : "%032x".formatted(ip.address()).split("(?<=.)(?=.)", -1)));
        Collections.reverse(labels);
        return String.join(".", labels) + (ip.version() == 4 ? ".in-addr.arpa." : ".ip6.arpa.");
    }

    private static Value when(boolean applies, String answer) {
        return applies ? Value.of(answer) : Value.NONE;
    }
}
