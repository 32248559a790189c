package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HostsFileTest {
    private static final Map<String, List<String>> ENTRIES = Map.of("10.0.0.1", List.of("n1.example.org", "n1"));
    private static final String BLOCK = """
            # BEGIN cluster nodes, kept by hpcplay
            10.0.0.1 n1.example.org n1
            # END cluster nodes
            """;

    @Test
    void takesTheNamesOffOtherLinesAndKeepsEverythingElse() {
        String edited = HostsFile.with("""
                127.0.0.1\tlocalhost N1 # stock
                127.0.1.1\tn1.example.org\tn1

                # n1 is the head
                10.9.9.9\tn10   n1-ipmi""", ENTRIES);
        assertThat(edited)
                .isEqualTo("127.0.0.1 localhost # stock\n\n# n1 is the head\n10.9.9.9\tn10   n1-ipmi\n" + BLOCK);
        assertThat(HostsFile.with(edited, ENTRIES)).isEqualTo(edited);
    }

    @Test
    void replacesItsBlockWhereItIs() {
        String before =
                "::1 localhost\n" + BLOCK.replace("10.0.0.1 n1.example.org n1", "10.0.0.2 gone") + "10.9.9.9 nas\n";
        assertThat(HostsFile.with(before, ENTRIES)).isEqualTo("::1 localhost\n" + BLOCK + "10.9.9.9 nas\n");
    }

    @Test
    void aLostMarkerCostsNoLineOfTheUsers() {
        String once = HostsFile.with(BLOCK.replace("# END cluster nodes", "10.9.9.9 nas"), ENTRIES);
        assertThat(HostsFile.with(once, ENTRIES)).isEqualTo("10.9.9.9 nas\n" + BLOCK);
    }
}
