package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurveyTest {
    @Test
    void takesTheShapeFromSlurmdAndHoldsBackSomeMemory() {
        assertThat(Server.number(1).node().hardware()).isEqualTo(new Hardware(2, 8, 2, 60_160));
    }

    @Test
    void countsProcessorsItselfBeforeSlurmIsInstalled() {
        Server bare = Server.number(1)
                .printing("slurmd", "")
                .printing("processors", "# Socket,Core\n0,0\n0,1\n1,2\n1,3\n0,0\n0,1\n1,2\n1,3");
        assertThat(bare.node().hardware()).isEqualTo(new Hardware(2, 2, 2, 60_160));
    }

    @Test
    void neverClaimsMoreThreadsThanUnlikeCoresHave() {
        Server hybrid = Server.number(1)
                .printing("slurmd", "NodeName=x CPUs=20 Boards=1 SocketsPerBoard=1 CoresPerSocket=12 ThreadsPerCore=2");
        assertThat(hybrid.node().hardware().cpus()).isEqualTo(12);
    }

    @ParameterizedTest
    @CsvSource({
        "slurm 23.02.7,    Version: 24.11.5-4+deb13u1,  23.02.7, INSTALLED",
        "'',               Version: 24.11.5-4+deb13u1,  24.11.5, OFFERED",
        "'',               Version      : 1:22.05.9,    22.05.9, OFFERED",
        "'',               '',                          23.11.4, ASSUMED"
    })
    void saysWhereTheVersionComesFrom(String installed, String offered, String version, Node.Source source) {
        Node node = Server.number(1)
                .printing("installed", installed)
                .printing("offered", offered)
                .node();
        assertThat(node.slurm()).hasToString(version);
        assertThat(node.slurmSource()).isEqualTo(source);
    }

    @ParameterizedTest
    @CsvSource({"a.example.org, a.example.org, a.example.org", "a, localhost, ''", "a, a, ''"})
    void shortensTheHostNameAndKeepsOnlyItsOwnFullName(String uname, String printed, String fqdn) {
        Node node = Server.number(1)
                .printing("hostname", uname)
                .printing("fqdn", printed)
                .node();
        assertThat(node.hostname()).isEqualTo("a");
        assertThat(node.fqdn()).isEqualTo(fqdn);
    }

    @Test
    void refusesMoreMemoryThanThereIs() {
        assertThatThrownBy(Server.number(1).given("slurm_memory_percent", 120)::survey)
                .hasMessageContaining("'slurm_memory_percent' must be a whole number from 1 to 100");
    }

    @ParameterizedTest
    @CsvSource({
        "24.11.5, 24.11.7, true",
        "24.11.5, 23.02.7, true",
        "24.11.5, 22.05.8, false",
        "23.11.4, 22.05.8, true",
        "23.11.4, 21.08.5, false",
        "24.05.1, 22.05.8, false",
        "22.05.8, 23.02.0, false"
    })
    void knowsWhichReleasesWorkTogether(String head, String worker, boolean works) {
        assertThat(SlurmVersion.parse(head).serves(SlurmVersion.parse(worker))).isEqualTo(works);
    }
}
