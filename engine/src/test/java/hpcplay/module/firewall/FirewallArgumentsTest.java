package hpcplay.module.firewall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.system.UnitStatus;
import hpcplay.module.CannedHost;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the arguments mean, on a canned host. FirewallModulesIT has the real programs. */
class FirewallArgumentsTest {
    private static final String TABLE = "*filter\n:ufw-user-input - [0:0]\n";

    private final CannedHost host = new CannedHost()
            .says(new UnitStatus("firewalld.service"), "LoadState=loaded\nActiveState=inactive\n")
            .says(FirewalldQuery.class::isInstance, CannedHost.reply(0, "yes"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            firewalld | port: 80, state: enabled                               | with its protocol
            firewalld | port: 80/tcp, state: present                           | are for whole zones
            firewalld | port: 80/tcp, service: ssh, state: enabled             | takes only one of
            firewalld | port: 80/tcp, state: enabled                           | firewalld is not running
            firewalld | port: 80/tcp, state: enabled, offline: true            | 'offline' needs 'permanent: true'
            firewalld | zone: a, state: present                                | only with 'permanent: true'
            firewalld | state: present, permanent: true                        | needs 'zone'
            firewalld | port_forward: [{port: 1, proto: tcp}], state: enabled  | toport
            ufw       | direction: in                                          | needs one of
            ufw       | port: 22, state: enabled                               | 'to_port' needs 'rule'
            ufw       | rule: allow, interface: eth0                           | needs 'direction'
            ufw       | rule: allow, direction: routed                         | set 'route'
            """)
    void refusesWhatCannotBeMeant(String module, String arguments, String complaint) {
        assertThatThrownBy(() -> host.run(module, "{" + arguments + "}")).hasMessageContaining(complaint);
    }

    @Test
    void aStoppedFirewalldIsChangedOffline() {
        String task = "{service: ssh, zone: dmz, state: disabled, permanent: true, immediate: true, offline: true}";
        assertThat(host.run("firewalld", task).changes())
                .extracting(change -> change.script().text())
                .containsExactly("firewall-offline-cmd --zone=dmz --remove-service-from-zone=ssh");
        assertThat(host.run("firewalld", task).changes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a   | a     | NOTHING
            a   |       | NOTHING
            a   | b a   | ADDS
            a b | a     | ALTERS
            a   | b     | ALTERS
            """)
    void ufwsOwnTrialTellsWhatARuleDoes(String before, @Nullable String after, UfwTrial.Verdict verdict) {
        String said = table(before) + "== trial\n" + (after == null ? "Skipping adding existing rule" : table(after));
        assertThat(new UfwTrial(List.of()).parse(CannedHost.reply(0, said))).isEqualTo(verdict);
    }

    private static String table(String rules) {
        return TABLE + rules.replaceAll("(\\w) ?", "### tuple ### $1\n");
    }
}
