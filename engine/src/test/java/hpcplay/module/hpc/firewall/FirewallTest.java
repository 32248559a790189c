package hpcplay.module.hpc.firewall;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.file.HostPath;
import hpcplay.module.CannedHost;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Result;
import hpcplay.module.hpc.Network;
import hpcplay.source.Yaml;
import hpcplay.value.PythonText;
import hpcplay.value.Values;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FirewallTest {
    private final CannedHost host = new CannedHost()
            .says(question -> true, CannedHost.reply(0, ""))
            .says(NetworkProbe.class::isInstance, CannedHost.reply(0, """
                    == sshd
                    listenaddress [::]:22
                    listenaddress 0.0.0.0:22
                    listenaddress 127.0.0.1:2200
                    == ephemeral
                    32768\t60999
                    == forwards
                    1
                    == routes
                    default via 10.0.0.1 dev eth0
                    """));

    @Test
    void blocksHoldTheAddressesAndNoOther() {
        Random random = new Random(1);
        for (int round = 0; round < 20; round++) {
            List<String> all =
                    IntStream.range(0, 512).mapToObj(FirewallTest::address).toList();
            List<String> some =
                    all.stream().filter(address -> random.nextInt(10) > 0).toList();
            List<Network> blocks = Blocks.covering(some).stream()
                    .map(block -> Network.parse(block).orElseThrow())
                    .toList();
            assertThat(blocks.stream()
                            .flatMap(block -> LongStream.range(0, 1L << (32 - block.prefixLength()))
                                    .mapToObj(offset -> address((int) ((block.bits() + offset) & 0xFFFF)))))
                    .containsExactlyElementsOf(some);
        }
    }

    @Test
    void fiveHundredNeighboursTakeAFewBlocks() {
        assertThat(Blocks.covering(IntStream.rangeClosed(1, 500)
                        .mapToObj(FirewallTest::address)
                        .toList()))
                .hasSize(14)
                .contains("200.0.0.1/32", "200.0.1.0/25");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            443                                       | tcp 443 anywhere
            ['53/UDP', " 8000-8100 "]                 | udp 53 anywhere, tcp 8000-8100 anywhere
            {port: [1, 2], from: Login}               | tcp 1 login, tcp 2 login
            [{port: all, from: [10.1.2.3/16, 10.2.0.1]}] | all 0 10.1.0.0/16, all 0 10.2.0.1/32
            """)
    void readsTheSitesPorts(String written, String meant) {
        assertThat(openings(written).stream()
                        .map(one -> one.ports().protocol() + " " + one.ports().range("-") + " " + one.source())
                        .collect(joining(", ")))
                .isEqualTo(meant);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            [https]                         | 'https' is not a port such as
            [65536]                         | 65536 is not a port
            [9-8]                           | '9-8' is not a port
            [all]                           | would leave no firewall
            [{port: 1, form: login}]        | has no key 'form'
            [{from: login}]                 | needs 'port'
            [{port: 1, from: null}]         | needs 'from'
            [{port: 1, from: worker}]       | did you mean 'workers'
            [{port: 1, from: 10.0.0.256}]   | takes an IPv4 address
            """)
    void refusesPortsBeforeAnyChange(String written, String complaint) {
        assertThatThrownBy(() -> survey("firewall_ports: " + written))
                .hasMessageContainingAll("firewall_ports", complaint);
    }

    @Test
    void theSitesLinesInUfwsFileStay() {
        Ufw ufw = new Ufw();
        HostPath file = ufw.files().get(0);
        String first = ufw.content(file, "*filter\nCOMMIT", rules("{port: 1, from: [login, monitoring]}"));
        assertThat(first).contains("--dport 1 -j hpcplay-login").doesNotContain("monitoring");
        String second = ufw.content(file, first + "*nat\nCOMMIT\n", rules("2"));
        assertThat(second)
                .startsWith("*filter\nCOMMIT\n# BEGIN")
                .endsWith("--dport 2 -j ACCEPT\nCOMMIT\n# END hpcplay\n*nat\nCOMMIT\n")
                .doesNotContain("login");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                | ''                | auto      | ufw
            ''                | installed         | auto      | firewalld
            installed         | installed         | auto      | ufw
            installed         | installed running | auto      | firewalld
            installed         | installed at-boot | auto      | firewalld
            installed         | ''                | FirewallD | firewalld
            """)
    void choosesTheFirewallThatTheHostUses(String ufw, String firewalld, String choice, String chosen) {
        host.says(new FirewallState(new Ufw()), ufw.replace(' ', '\n'));
        host.says(new FirewallState(new Firewalld()), firewalld.replace(' ', '\n'));
        assertThat(survey("firewall_back_end: " + choice)).contains("'back_end': '" + chosen + "'");
    }

    @Test
    void refusesASecondFirewall() {
        host.says(new FirewallState(new Ufw()), "installed\nrunning");
        assertThatThrownBy(() -> survey("firewall_back_end: firewalld"))
                .hasMessageContainingAll("ufw is on", "'ufw disable'");
    }

    @Test
    void refusesAFirewalldWithoutPolicies() {
        host.says(new FirewallState(new Firewalld()), "installed\ntoo-old");
        assertThatThrownBy(() -> survey("firewall_back_end: auto")).hasMessageContaining("firewalld 0.9 or later");
    }

    @Test
    void aRouterListsItsDestinationsWhereFirewalldTakesNoSetForThem() {
        Firewalld firewalld = new Firewalld();
        HostPath routed = HostPath.of("/etc/firewalld/policies/hpcplay-routed.xml");
        RuleSet rules = RuleSet.of(List.of(), true, set -> List.of("10.0.0.2", "10.0.0.3", "10.0.1.0", "10.0.1.1"));
        assertThat(firewalld.content(routed, "", rules))
                .contains("<source ipset=\"hpcplay-cluster\"/>", "<destination ipset=\"hpcplay-cluster\"/>");
        assertThat(firewalld.content(routed, "", rules.withDestinationSets(false)))
                .contains(
                        "<source ipset=\"hpcplay-cluster\"/>",
                        "<destination address=\"10.0.0.2/31\"/>",
                        "<destination address=\"10.0.1.0/31\"/>")
                .doesNotContain("destination ipset");
    }

    @Test
    void thePortThatWasReachedComesFirst() {
        assertThat(survey("connection: 10.0.0.9 40000 10.0.0.2 2222"))
                .contains("'ssh_ports': [2222, 22]", "'32768-60999'", "'gateways': ['10.0.0.1'], 'forwards': True");
    }

    @Test
    void aChangeThatWasNeverConfirmedIsTakenBackFirst() {
        String task = "{back_end: firewalld, needs: [1], groups: {}, addresses: {}, storage_addresses: {},"
                + " firewall_undo_seconds: 60}";
        host.says(new WayBack.Pending(), "");
        assertThat(host.notes("firewall_rules", task))
                .containsExactly(
                        "firewall: take back the change that no new login has confirmed",
                        "firewall: go back in 60 s unless a new login succeeds",
                        "firewalld: turn on, now and at boot",
                        "firewall: keep the change");
    }

    private String survey(String arguments) {
        Result result = host.run("firewall_survey", "{usual: ufw, firewall_undo_seconds: 60, " + arguments + "}")
                .result();
        return PythonText.str(
                Values.from(((Directive.SetVariables) result.directives().get(0)).variables()));
    }

    private static RuleSet rules(String written) {
        return RuleSet.of(openings(written), false, set -> set.equals("login") ? List.of("10.0.0.1") : List.of());
    }

    private static List<Opening> openings(String written) {
        return Opening.parseAll("firewall_ports", Yaml.parseData(written, "ports"));
    }

    private static String address(int number) {
        return "200.0." + number / 256 + "." + number % 256;
    }
}
