package hpcplay.host.facts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Interfaces, their addresses, and the default route. */
final class NetworkFacts {
    private static final Pattern DEVICE_FILE = Pattern.compile("/sys/class/net/([^/]+)/mtu");
    private static final Pattern IP_LINE =
            Pattern.compile("(?m)^\\d+: (\\S+)\\s+inet ([\\d.]+)(?: peer [\\d.]+)?/(\\d+)");
    private static final Pattern LOCAL_LEAF = Pattern.compile("-- ([\\d.]+)\\n(?: +/.*\\n)*? +/32 host LOCAL");
    private static final Map<String, String> LINK_TYPES =
            Map.of("1", "ether", "32", "infiniband", "512", "ppp", "772", "loopback", "65534", "tunnel");

    private record Route(Ipv4Address destination, int gateway, long metric) {}

    private final Survey survey;
    private final List<Route> routes;
    private final List<Ipv4Address> ipv4;
    private final List<Ipv6Address> ipv6;

    NetworkFacts(Survey survey) {
        this.survey = survey;
        routes = survey.lines("/proc/net/route").stream()
                .skip(1)
                .map(NetworkFacts::route)
                .toList();
        ipv4 = survey.sectionNames().contains("addresses")
                ? addressesFromIp(survey)
                : addressesFromRoutes(survey, routes);
        ipv6 = survey.lines("/proc/net/if_inet6").stream()
                .map(Ipv6Address::parse)
                .sorted(Comparator.comparing(address -> address.scope().equals("link")))
                .toList();
    }

    Map<String, Object> facts() {
        Stream<String> linked = survey.paths().stream()
                .map(DEVICE_FILE::matcher)
                .filter(Matcher::matches)
                .map(file -> file.group(1));
        List<String> devices = Stream.concat(linked, ipv4.stream().map(Ipv4Address::device))
                .distinct()
                .sorted()
                .toList();
        Map<String, Object> facts = new TreeMap<>();
        devices.forEach(device -> facts.put(device.replace('-', '_'), deviceFacts(device)));
        facts.put("interfaces", devices);
        facts.put("default_ipv4", defaultRoute());
        facts.put("default_ipv6", defaultIpv6Route());
        facts.put(
                "all_ipv4_addresses",
                ipv4.stream()
                        .filter(address -> !address.isLoopback())
                        .map(address -> Ipv4Address.dotted(address.bits()))
                        .toList());
        facts.put(
                "all_ipv6_addresses",
                ipv6.stream()
                        .map(Ipv6Address::address)
                        .filter(address -> !address.equals("::1"))
                        .toList());
        return facts;
    }

    private Map<String, Object> deviceFacts(String device) {
        Map<String, Object> facts = linkFacts(device);
        facts.put("device", device);
        facts.put("active", !file(device, "operstate").equals(Optional.of("down")));
        List<Map<String, Object>> own =
                addressesOf(device).stream().map(Ipv4Address::facts).toList();
        if (!own.isEmpty()) facts.put("ipv4", own.get(0));
        if (own.size() > 1) facts.put("ipv4_secondaries", own.subList(1, own.size()));
        List<?> ownIpv6 = ipv6.stream()
                .filter(address -> address.device().equals(device))
                .map(Ipv6Address::facts)
                .toList();
        if (!ownIpv6.isEmpty()) facts.put("ipv6", ownIpv6);
        return facts;
    }

    private Map<String, Object> linkFacts(String device) {
        Map<String, Object> facts = new TreeMap<>();
        file(device, "address")
                .filter(address -> !address.matches("[0:]+"))
                .ifPresent(address -> facts.put("macaddress", address));
        file(device, "mtu").ifPresent(mtu -> facts.put("mtu", Long.parseLong(mtu)));
        file(device, "type").ifPresent(type -> facts.put("type", LINK_TYPES.getOrDefault(type, "unknown")));
        return facts;
    }

    private Map<String, Object> defaultRoute() {
        return routes.stream()
                .filter(route -> route.destination().prefix() == 0
                        && !route.destination().device().equals("*"))
                .min(Comparator.comparingLong(Route::metric))
                .map(this::routeFacts)
                .orElse(Map.of());
    }

    private Map<String, Object> routeFacts(Route route) {
        String device = route.destination().device();
        Map<String, Object> facts = linkFacts(device);
        facts.put("interface", device);
        facts.put("alias", device);
        if (route.gateway() != 0) facts.put("gateway", Ipv4Address.dotted(route.gateway()));
        List<Ipv4Address> own = addressesOf(device);
        Stream.concat(own.stream().filter(address -> address.inSubnet(route.gateway())), own.stream())
                .findFirst()
                .ifPresent(address -> facts.putAll(address.facts()));
        return facts;
    }

    /** The survey has only default routes. Their columns 5, 6 and 10 are gateway, metric and interface. */
    private Map<String, Object> defaultIpv6Route() {
        return survey.lines("/proc/net/ipv6_route").stream()
                .map(Survey::words)
                .filter(columns -> columns.size() == 10 && !columns.get(9).equals("lo"))
                .min(Comparator.comparing(columns -> columns.get(5)))
                .map(columns -> ipv6RouteFacts(columns.get(9), Ipv6Address.shortForm(columns.get(4))))
                .orElse(Map.of());
    }

    private Map<String, Object> ipv6RouteFacts(String device, String gateway) {
        Map<String, Object> facts = linkFacts(device);
        facts.put("interface", device);
        if (!gateway.equals("::")) facts.put("gateway", gateway);
        ipv6.stream()
                .filter(address -> address.device().equals(device))
                .findFirst()
                .ifPresent(address -> facts.putAll(address.facts()));
        return facts;
    }

    private List<Ipv4Address> addressesOf(String device) {
        return ipv4.stream().filter(address -> address.device().equals(device)).toList();
    }

    private Optional<String> file(String device, String name) {
        return survey.firstLine("/sys/class/net/" + device + "/" + name);
    }

    private static List<Ipv4Address> addressesFromIp(Survey survey) {
        return IP_LINE.matcher(survey.section("addresses").replaceAll("(inet [\\d.]+ peer [\\d.]+) ", "$1/32 "))
                .results()
                .map(line -> new Ipv4Address(
                        line.group(1), Ipv4Address.bits(line.group(2)), Integer.parseInt(line.group(3))))
                .toList();
    }

    /** Without {@code ip}: each local address belongs to the interface of the narrowest direct route that holds it. */
    private static List<Ipv4Address> addressesFromRoutes(Survey survey, List<Route> routes) {
        List<Ipv4Address> subnets = new ArrayList<>(List.of(new Ipv4Address("lo", Ipv4Address.bits("127.0.0.0"), 8)));
        routes.stream()
                .filter(route -> route.gateway() == 0)
                .map(Route::destination)
                .forEach(subnets::add);
        return LOCAL_LEAF
                .matcher(survey.section("routing"))
                .results()
                .map(leaf -> Ipv4Address.bits(leaf.group(1)))
                .distinct()
                .flatMap(bits -> subnets.stream()
                        .filter(subnet -> subnet.prefix() > 0 && subnet.inSubnet(bits))
                        .max(Comparator.comparingInt(Ipv4Address::prefix))
                        .map(subnet -> new Ipv4Address(subnet.device(), bits, subnet.prefix()))
                        .stream())
                .toList();
    }

    /** The columns are interface, destination, gateway, flags, two counts, metric and mask. */
    private static Route route(String line) {
        List<String> columns = Survey.words(line);
        int prefix = Integer.bitCount(littleEndian(columns.get(7)));
        Ipv4Address destination = new Ipv4Address(columns.get(0), littleEndian(columns.get(1)), prefix);
        return new Route(destination, littleEndian(columns.get(2)), Long.parseLong(columns.get(6)));
    }

    private static int littleEndian(String hex) {
        return Integer.reverseBytes(Integer.parseUnsignedInt(hex, 16));
    }
}
