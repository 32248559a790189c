package hpcplay.module.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Command;
import hpcplay.host.Outcome;
import hpcplay.host.facts.Facts;
import hpcplay.module.CannedHost;
import hpcplay.module.LocalHost;
import hpcplay.module.ModuleDriver;
import hpcplay.module.api.Directive;
import hpcplay.module.api.Result;
import hpcplay.value.Value;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every change is only predicted. The facts are this machine's. */
class HostnameTest {
    private final CannedHost host = new CannedHost().says(new HostnameModule.Hostnamectl(), "dhcp-7\nlocalhost\n");

    @BeforeEach
    void gatherFacts() {
        try (LocalHost local = new LocalHost()) {
            Outcome facts = local.machine()
                    .apply(Command.of(Command.Kind.BOUNDED, new Facts("/dev/null", Facts.Storage.NONE, 0).script()));
            host.says(Facts.class::isInstance, ((Outcome.Applied) facts).reply());
        }
    }

    @Test
    void renamesOnceAndLeavesTheFullNameUnknownInADryRun() {
        ModuleDriver.Run run = host.run("hostname", "{name: gpu07.example}");
        assertThat(((Value.Dict) run.result().get("ansible_facts").orElseThrow()).fields())
                .containsEntry("ansible_hostname", Value.of("gpu07"))
                .containsEntry("ansible_fqdn", Value.UNKNOWN);
        assertThat(((Command) run.changes().get(0))
                        .replay()
                        .inverse()
                        .orElseThrow()
                        .script()
                        .body())
                .contains("--static set-hostname -- localhost", "--transient set-hostname -- dhcp-7");
        assertThat(host.run("hostname", "{name: gpu07.example}").changes()).isEmpty();
    }

    @Test
    void dropsUnderscoresWithAWarning() {
        assertThat(host.notes("hostname", "{name: gpu_07}")).containsExactly("hostname: dhcp-7 -> gpu07");
        Result again = host.run("hostname", "{name: gpu_07}").result();
        assertThat(again.changed()).isFalse();
        assertThat(again.directives()).hasAtLeastOneElementOfType(Directive.Warn.class);
    }

    @Test
    void writesTheFileWhereSystemdDoesNotRun() {
        host.says(new HostnameModule.Hostnamectl(), "");
        host.run("hostname", "{name: gpu07}");
        assertThat(PredictedFile.text(host, "/etc/hostname")).isEqualTo("gpu07\n");
        assertThat(host.run("hostname", "{name: gpu07}").changes()).isEmpty();
        assertThatThrownBy(() -> host.run("hostname", "{name: a, use: systemd}"))
                .hasMessageContaining("leave out 'use'");
    }

    @ParameterizedTest
    @CsvSource({"a b", "-a", "a..b", "a;b"})
    void refusesWhatIsNoName(String name) {
        assertThatThrownBy(() -> host.run("hostname", "{name: '" + name + "'}"))
                .hasMessageContaining("up to 64 letters");
    }
}
