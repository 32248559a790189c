package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

final class GroupsTest {
    @Test
    void aSecondHeadIsTheBackupAndKeepsACoreBackToo() {
        Site site = Site.ofThree().group("head", "node01", "node02");
        assertThat(site.slurmConf())
                .containsSequence("SlurmctldHost=node01(10.0.0.1)", "SlurmctldHost=node02(10.0.0.2)")
                .contains("StateSaveLocation=/clusterfs/slurm-state");
        assertThat(site.slurmConf("NodeName=node[01-02]"))
                .singleElement()
                .asString()
                .contains("CoreSpecCount=1");
    }

    @Test
    void theAccountingHostIsNamedAlsoWhenItIsDown() {
        Site earlier = Site.ofThree().group("accounting", "node03");
        Site later = Site.ofThree().group("accounting", "node03").notReaching("node03");
        assertThatThrownBy(later::plan).hasMessageContaining("no run has reached node03");
        assertThat(later.after(earlier).slurmConf()).contains("AccountingStorageHost=node03");
    }

    @Test
    void theSlurmVersionOfAStorageHostDoesNotMatter() {
        Site site = Site.of(Server.number(1), Server.number(2).slurm("20.11.9"))
                .group("workers", "node01")
                .group("storage", "node02");
        assertThat(site.slurmConf("NodeName")).hasSize(1);
        assertThatThrownBy(site.group("login", "node02")::plan).hasMessageContaining("give them the same release");
    }

    @Test
    void theSharesTakeTheStorageNetworkAlsoForANodeThatIsDown() {
        Site later = twoNetworks().notReaching("node02").after(twoNetworks());
        assertThat(new Fields("addresses", later.plan().get("storage_addresses")).text("node02"))
                .isEqualTo("10.9.0.2");
        assertThat(new Fields("addresses", later.plan().get("addresses")).text("node02"))
                .isEqualTo("10.0.0.2");
    }

    @Test
    void aNodeOutsideTheStorageNetworkIsRefused() {
        assertThatThrownBy(Site.ofThree().setting("storage_network: 10.9.0.0/16")::plan)
                .hasMessageContaining("node01 has no address in storage_network 10.9.0.0/16");
    }

    private static Site twoNetworks() {
        return Site.of(
                        Server.number(1).addresses("10.9.0.1/16", "10.0.0.1/24"),
                        Server.number(2).addresses("10.9.0.2/16", "10.0.0.2/24"))
                .setting("storage_network: 10.9.0.0/16");
    }
}
