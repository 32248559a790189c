package hpcplay.host.facts;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FactsTest {
    private static final String NETWORK_FILES = """
            \036files
            /proc/net/route:Iface Destination Gateway Flags RefCnt Use Metric Mask
            /proc/net/route:ib0 00000000 0100000A 0003 0 0 200 00000000
            /proc/net/route:br-a 00000000 010200C0 0003 0 0 100 00000000
            /proc/net/route:br-a 000200C0 00000000 0001 0 0 0 00FFFFFF
            /proc/net/route:ib0 0000000A 00000000 0001 0 0 0 0000FFFF
            /proc/net/if_inet6:00000000000000000000000000000001 01 80 10 80 lo
            /proc/net/if_inet6:20010db8000000010000000000000010 02 40 00 80 ib0
            /proc/net/ipv6_route:00000000000000000000000000000000 00 00000000000000000000000000000000 00 fe800000000000000000000000000001 00000400 00000001 00000000 00000003 ib0
            /sys/class/net/br-a/mtu:1500
            /sys/class/net/ib0/mtu:2044
            /sys/class/net/ib0/type:32
            /sys/class/net/lo/mtu:65536
            """;
    private static final String WITH_IP = """
            \036addresses
            1: lo    inet 127.0.0.1/8 scope host lo\\       valid_lft forever
            2: ib0    inet 10.0.3.4/16 brd 10.0.255.255 scope global ib0\\       valid_lft forever
            3: br-a    inet 192.0.2.7/24 brd 192.0.2.255 scope global br-a\\       valid_lft forever
            """;
    private static final String WITHOUT_IP = """
            \036routing
            Main:
                 |-- 10.0.0.0
                    /16 link UNICAST
                 |-- 10.0.3.4
                    /32 host LOCAL
                 |-- 127.0.0.0
                    /8 host LOCAL
                 |-- 127.0.0.1
                    /32 host LOCAL
                 |-- 192.0.2.7
                    /32 host LOCAL
            Local:
                 |-- 192.0.2.7
                    /32 host LOCAL
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ID=debian;VERSION_ID="12";VERSION_CODENAME=bookworm               | Debian    | Debian | 12.11 | bookworm  | apt
            ID=ubuntu;ID_LIKE=debian;VERSION_ID="22.04";VERSION_CODENAME=jammy | Ubuntu    | Debian | 22.04 | jammy     | apt
            ID="rhel";ID_LIKE="fedora";VERSION_ID="8.5";VERSION="8.5 (Ootpa)" | RedHat    | RedHat | 8.5   | Ootpa     | dnf
            ID="rocky";ID_LIKE="rhel centos";VERSION_ID="9.4";VERSION="9.4 (Blue Onyx)" | Rocky | RedHat | 9.4 | Blue Onyx | dnf
            ID="almalinux";ID_LIKE="rhel centos fedora";VERSION_ID="10.0"     | AlmaLinux | RedHat | 10.0  | NA        | dnf
            ID="sles";ID_LIKE="suse";VERSION_ID="15.5"                        | SLES      | Suse   | 15.5  | 5         | zypper
            ID=alpine                                                         | Alpine    | Alpine | NA    | NA        | unknown
            """)
    void namesTheDistribution(
            String lines, String name, String family, String version, String release, String manager) {
        Distribution distribution = Distribution.of(List.of(lines.split(";")), "12.11");
        assertThat(distribution).isEqualTo(new Distribution(name, family, version, release));
        assertThat(distribution.packageManager()).isEqualTo(manager);
    }

    @ParameterizedTest
    @ValueSource(strings = {WITH_IP, WITHOUT_IP})
    void findsAddressesAndTheCheapestDefaultRoute(String addresses) {
        Map<String, Object> facts = new NetworkFacts(new Survey(NETWORK_FILES + addresses)).facts();
        assertThat(facts)
                .containsEntry("interfaces", List.of("br-a", "ib0", "lo"))
                .containsEntry("all_ipv4_addresses", List.of("10.0.3.4", "192.0.2.7"))
                .containsEntry("all_ipv6_addresses", List.of("2001:db8:0:1::10"))
                .containsKey("br_a");
        assertThat(facts.get("ib0").toString()).contains("netmask=255.255.0.0, network=10.0.0.0", "type=infiniband");
        assertThat(facts.get("default_ipv6").toString())
                .contains("address=2001:db8:0:1::10, gateway=fe80::1, interface=ib0");
        assertThat(facts.get("default_ipv4").toString())
                .contains("address=192.0.2.7", "gateway=192.0.2.1", "interface=br-a");
    }

    @Test
    void withoutADefaultRouteThereIsNoDefaultAddress() {
        assertThat(new NetworkFacts(new Survey(WITH_IP)).facts()).containsEntry("default_ipv4", Map.of());
    }

    @Test
    void countsSocketsCoresAndThreads() {
        String processor = "processor\t: %d\nphysical id\t: %d\nsiblings\t: 6\ncpu cores\t: 3\n";
        String files = IntStream.range(0, 12)
                .mapToObj(number -> processor.formatted(number, number % 2))
                .flatMap(String::lines)
                .collect(joining("\n/proc/cpuinfo:", "\036files\n/proc/cpuinfo:", "\n"));
        assertThat(new HardwareFacts(new Survey(files)).facts())
                .containsAllEntriesOf(Map.of(
                        "processor_count",
                        2L,
                        "processor_cores",
                        3L,
                        "processor_threads_per_core",
                        2L,
                        "processor_vcpus",
                        12L));
    }

    @Test
    void readsNamesTimeAndKernelArguments() {
        Survey survey = new Survey("""
                \036files
                /proc/cmdline:ro console=tty0 console=ttyS0 "note=a b"
                \036uname
                Linux n1 6.1.0 x86_64
                \036date
                1704061800 000012000 +0530 IST
                \036names
                10.0.0.1   n1 n1.hpc.example
                """);
        Map<String, Map<String, Object>> subsets = new SystemFacts(survey).subsets();
        assertThat(subsets.get("platform"))
                .containsEntry("fqdn", "n1.hpc.example")
                .containsEntry("domain", "hpc.example");
        assertThat(subsets.get("cmdline").get("proc_cmdline"))
                .hasToString("{ro=true, console=[tty0, ttyS0], note=a b}");
        assertThat(subsets.get("date_time").toString())
                .contains(
                        "date=2024-01-01",
                        "time=04:00:00",
                        "iso8601_micro=2023-12-31T22:30:00.000012Z",
                        "weeknumber=01");
    }

    @Test
    void readsPythonLsbTheResolverAndHostKeys() {
        Survey survey = new Survey("""
                \036files
                /etc/os-release:ID=debian
                /etc/os-release:VERSION_ID="12"
                /etc/os-release:VERSION_CODENAME=bookworm
                /etc/lsb-release:DISTRIB_DESCRIPTION="Site image"
                /usr/bin/lsb_release
                /etc/resolv.conf:# nameserver 192.0.2.9
                /etc/resolv.conf:nameserver 192.0.2.1
                /etc/resolv.conf:nameserver fd00::1
                /etc/resolv.conf:search a.example b.example
                /etc/resolv.conf:options ndots:2 rotate
                /etc/ssh/ssh_host_ed25519_key.pub:ssh-ed25519 AAAA root@n1
                \036python
                /usr/bin/python3 Python 3.14.0rc2
                """);
        assertThat(new SoftwareFacts(survey).subsets().toString())
                .contains(
                        "version_info=[3, 14, 0, candidate, 2]",
                        "python_version=3.14.0rc2",
                        "lsb={codename=bookworm, description=Site image, id=Debian, major_release=12, release=12}",
                        "dns={nameservers=[192.0.2.1, fd00::1], options={ndots=2, rotate=true}, search=[a.example, b.example]}",
                        "ssh_host_key_ed25519_public=AAAA");
        assertThat(new SoftwareFacts(new Survey("")).subsets())
                .containsEntry("python", Map.of())
                .containsEntry("lsb", Map.of("lsb", Map.of()));
    }

    @Test
    void readsTheServicePackAndSelinux() {
        Survey survey = new Survey("""
                \036files
                /etc/os-release:ID="sles"
                /etc/os-release:VERSION_ID="15.3"
                /sys/fs/selinux/enforce:0
                /sys/fs/selinux/policyvers:33
                /etc/selinux/config:# SELINUX= can take one of these three values:
                /etc/selinux/config:SELINUX=enforcing
                /etc/selinux/config:SELINUXTYPE=targeted
                \036uname
                Linux n1 5.3.18 x86_64
                \036date
                1704061800 0 +0000 UTC
                """);
        Map<String, Map<String, Object>> subsets = new SystemFacts(survey).subsets();
        assertThat(subsets.get("distribution"))
                .containsEntry("distribution_major_version", "15")
                .containsEntry("distribution_minor_version", "3");
        assertThat(subsets.get("selinux").get("selinux"))
                .hasToString("{config_mode=enforcing, mode=permissive, policyvers=33, status=enabled, type=targeted}");
    }
}
