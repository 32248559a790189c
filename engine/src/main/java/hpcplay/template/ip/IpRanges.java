package hpcplay.template.ip;

/** The blocks that IANA has set aside. */
final class IpRanges {
    static final String LOOPBACK = "127.0.0.0/8 ::1/128";
    static final String LINK_LOCAL = "169.254.0.0/16 fe80::/10";
    static final String MULTICAST = "224.0.0.0/4 ff00::/8";

    private static final String NOT_GLOBAL = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 172.16.0.0/12 192.0.0.0/24"
            + " 192.0.2.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 240.0.0.0/4 ::/128"
            + " ::ffff:0:0/96 64:ff9b:1::/48 100::/64 2001::/23 2001:db8::/32 2002::/16 fc00::/7 " + LOOPBACK + " "
            + LINK_LOCAL;
    private static final String GLOBAL_NONETHELESS =
            "192.0.0.9 192.0.0.10 2001:1::1 2001:1::2 2001:3::/32 2001:4:112::/48 2001:20::/28 2001:30::/28";

    private IpRanges() {}

    static boolean isGlobal(Ip ip) {
        return !ip.isIn(NOT_GLOBAL) || ip.isIn(GLOBAL_NONETHELESS);
    }
}
