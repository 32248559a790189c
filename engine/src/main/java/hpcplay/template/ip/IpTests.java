package hpcplay.template.ip;

import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import java.util.Optional;

/** The address tests of {@code ansible.utils}. Unlike the filters, they reject a network with host bits set. */
public final class IpTests {
    private IpTests() {}

    public static void addTo(Library library) {
        Library tests = library.from("ansible.utils");
        tests.add("ip", call -> network(call.str()).isPresent());
        tests.add("ipv4", call -> hasVersion(network(call.str()), 4));
        tests.add("ipv6", call -> hasVersion(network(call.str()), 6));
        tests.add("ip_address", call -> IpText.address(call.str()).isPresent());
        tests.add("ipv4_address", call -> hasVersion(IpText.address(call.str()), 4));
        tests.add("ipv6_address", call -> hasVersion(IpText.address(call.str()), 6));
        tests.add(
                "loopback",
                call -> IpText.address(call.str())
                        .filter(ip -> ip.isIn(IpRanges.LOOPBACK))
                        .isPresent());
        tests.add("in_network subnet_of", "network", call -> lies(call.str(), call.text("network")));
        tests.add("supernet_of", "network", call -> lies(call.text("network"), call.str()));
        tests.add("in_any_network", "networks", call -> holders(call) > 0);
        tests.add("in_one_network", "networks", call -> holders(call) == 1);
    }

    private static Optional<Ip> network(String text) {
        return IpText.parse(text).filter(ip -> ip.isSingle() || ip.isNetwork());
    }

    private static boolean hasVersion(Optional<Ip> found, int version) {
        return found.filter(ip -> ip.version() == version).isPresent();
    }

    private static boolean lies(String inner, String outer) {
        return network(outer)
                .flatMap(holder -> network(inner).filter(holder::contains))
                .isPresent();
    }

    private static long holders(Call call) {
        return call.oneOrMany(call.required("networks")).stream()
                .filter(network -> lies(call.str(), call.text(network)))
                .count();
    }
}
