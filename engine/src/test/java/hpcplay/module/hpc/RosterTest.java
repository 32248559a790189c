package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.HostFailure;
import hpcplay.value.Values;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RosterTest {
    private static Server twoNetworks() {
        return Server.number(1).addresses("192.168.1.5/24", "10.0.0.1/24");
    }

    private static List<String> addresses(Site site) {
        return new Fields("", site.plan().get("names_by_address")).names();
    }

    @Test
    void theAddressIsTheOneThatTheInventoryReaches() {
        assertThat(addresses(Site.of(twoNetworks()))).containsExactly("10.0.0.1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"node01.example.org", "203.0.113.9"})
    void aNameOrFloatingAddressLeadsToWhereTheConnectionArrived(String target) {
        Server server = twoNetworks().given("target", target).printing("connection", "10.0.0.99 40000 10.0.0.1 22");
        assertThat(addresses(Site.of(server))).containsExactly("10.0.0.1");
    }

    @Test
    void aLocalHeadTakesTheNetworkOfItsWorkersAndNotThatOfTheOperatorsLogin() {
        Server head = twoNetworks()
                .given("target", "")
                .printing("connection", "192.168.1.9 40000 192.168.1.5 22")
                .printing("default route", "default via 192.168.1.1 dev eth0 proto dhcp");
        assertThat(addresses(Site.of(head, Server.number(2)))).containsExactly("10.0.0.1", "10.0.0.2");
        assertThat(addresses(Site.of(head))).containsExactly("192.168.1.5");
    }

    @Test
    void aBastionTakesTheNetworkOfTheWorkersBehindIt() {
        Server bastion = twoNetworks().given("target", "192.168.1.5");
        assertThat(addresses(Site.of(bastion, Server.number(2)))).containsExactly("10.0.0.1", "10.0.0.2");
        assertThat(addresses(Site.of(
                        bastion, Server.number(2).addresses("192.168.1.6/24", "10.0.0.2/24"), Server.number(3))))
                .containsExactly("10.0.0.1", "10.0.0.2", "10.0.0.3");
    }

    @Test
    void aHostReachedOverLoopbackNeedsOneClearAddress() {
        String loopback = "127.0.0.1 40000 127.0.1.1 22";
        assertThat(addresses(Site.of(Server.number(1).given("target", "node01").printing("connection", loopback))))
                .containsExactly("10.0.0.1");
        assertThatThrownBy(Site.of(twoNetworks().given("target", "node01").printing("connection", loopback))::plan)
                .hasMessageContaining("set cluster_network");
    }

    @Test
    void theClusterNetworkWinsAndEveryNodeMustBeInIt() {
        String network = "cluster_network: 192.168.0.0/23";
        assertThat(addresses(Site.of(twoNetworks()).setting(network))).containsExactly("192.168.1.5");
        assertThatThrownBy(Site.of(twoNetworks(), Server.number(2)).setting(network)::plan)
                .hasMessage("node02 has no address in cluster_network 192.168.0.0/23; it has [10.0.0.2/24]");
    }

    @Test
    void slurmUsesHostNamesAndInventoryNamesResolveToo() {
        Site site = Site.of(
                new Server("localhost", "10.0.0.1").printing("hostname", "a1").printing("fqdn", "a1.example.org"),
                new Server("spare", "10.0.0.2").printing("hostname", "a2"),
                new Server("10.0.0.3", "10.0.0.3").printing("hostname", "a3"));
        assertThat(site.slurmConf("PartitionName")).singleElement().asString().contains("Nodes=a[1-3]");
        assertThat(site.plan().get("names_by_address"))
                .isEqualTo(Values.from(Map.of(
                        "10.0.0.1", List.of("a1.example.org", "a1"),
                        "10.0.0.2", List.of("a2", "spare"),
                        "10.0.0.3", List.of("a3"))));
    }

    @Test
    void nodesThatSlurmCouldNotTellApartOrTalkToAreRefused() {
        assertThatThrownBy(Site.of(Server.number(1), Server.number(2).printing("hostname", "node01"))::plan)
                .hasMessageContaining("node01 and node02 both have the host name node01");
        assertThatThrownBy(Site.of(Server.number(1), new Server("node02", "10.0.0.1"))::plan)
                .hasMessageContaining("both have the address 10.0.0.1");
        assertThatThrownBy(Site.of(Server.number(1).printing("hostname", "localhost.localdomain"))::plan)
                .hasMessageContaining("which Slurm cannot use");
        assertThatThrownBy(Site.of(Server.number(1), Server.number(2).slurm("22.05.8"))::plan)
                .hasMessageContaining("node02 has Slurm 22.05.8, which cannot work with 24.11.5");
    }

    @Test
    void onlyTheAccountingHostMayBeAheadOfTheHead() {
        Site site = Site.of(Server.number(1).slurm("23.11.4"), Server.number(2)).group("workers", "node01");
        assertThat(site.group("accounting", "node02").slurmConf()).contains("AccountingStorageHost=node02");
        assertThatThrownBy(site.group("workers", "node02")::plan).hasMessageContaining("cannot work with 23.11.4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"node01", "node03"})
    void aNodeOutsideTheRunStaysAsLastSeen(String absent) {
        Site partial = Site.ofThree().after(Site.ofThree()).notReaching(absent);
        assertThat(partial.slurmConf()).isEqualTo(Site.ofThree().slurmConf());
        assertThat(partial.plan().text("roster"))
                .isEqualTo(Site.ofThree().plan().text("roster"));
        assertThat(addresses(partial)).hasSize(3);
        assertThat(partial.notes()).singleElement().asString().contains("as last seen: " + absent);
    }

    @Test
    void aNodeThatWasNeverReachedIsNamedAndLeftOut() {
        Site site =
                Site.ofThree().notReaching("node03").setting("slurm_partitions: [{name: a}, {name: b, nodes: node03}]");
        assertThat(site.slurmConf("PartitionName"))
                .map(line -> line.replaceFirst(" Default.*", ""))
                .containsExactly("PartitionName=a Nodes=node[01-02]", "PartitionName=b Nodes=\"\"");
        assertThat(site.notes()).singleElement().asString().contains("no run has reached them: node03");
    }

    @Test
    void aSlurmConfWithoutARosterIsReplacedOnlyWithEveryNodeInHand() {
        assertThatThrownBy(Site.ofThree().headHas("== configured\nyes").notReaching("node03")::plan)
                .hasMessageContaining("no record of node03");
        assertThatThrownBy(Site.ofThree().notReaching("node01")::plan).hasMessageContaining("include it in --limit");
    }

    @Test
    void aNodeThatLeftTheInventoryIsNamed() {
        assertThat(Site.of(Server.number(1), Server.number(2))
                        .after(Site.ofThree())
                        .notes())
                .containsExactly("No longer in the inventory, and so taken out of the cluster: node03.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{", "[]", "{\"format\": 2, \"nodes\": []}", "{\"format\": 1, \"nodes\": [{}]}"})
    void aDamagedRosterIsReportedWithTheWayOut(String roster) {
        assertThatThrownBy(Site.ofThree().headHas("== roster\n" + roster)::plan)
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining("delete it, and run once with every node up");
    }
}
