package hpcplay.module.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.cli.Project;
import hpcplay.host.system.UnitStatus;
import hpcplay.module.CannedHost;
import hpcplay.module.LocalHost;
import hpcplay.module.ModuleDriver;
import hpcplay.module.api.Directive;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServiceFactsTest {
    private static final String LISTING = """
             [ + ]  ssh
             [ ? ]  odd
            \036auditd.service not-found inactive dead auditd.service
            broken.service loaded failed failed Broken
            ssh.service loaded active running Says what failed at boot
            worker@1.service loaded active exited Worker
            \036broken.service enabled enabled
            ssh.service enabled enabled
            worker@.service disabled enabled
            sshd.service alias -
            \036failed
            active
            reloading
            """;

    private final CannedHost host = new CannedHost().says(new ServiceList(), LISTING);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ssh              | source=sysv, state=running
            ssh.service      | source=systemd, state=running, status=enabled
            auditd.service   | source=systemd, state=stopped, status=not-found
            broken.service   | source=systemd, state=stopped, status=failed
            worker@1.service | source=systemd, state=stopped, status=active
            worker@.service  | source=systemd, state=unknown, status=disabled
            sshd.service     | source=systemd, state=reloading, status=alias
            """)
    void lists(String name, String fields) {
        assertThat(host.observe(new ServiceList()).get(name)).hasToString("{name=%s, %s}".formatted(name, fields));
    }

    @Test
    void asksOnceAndChangesNothing() {
        ModuleDriver.Run run = host.run("service_facts", "{}");
        assertThat(run.changes()).isEmpty();
        assertThat(LocalHost.fields(run.result()).get("ansible_facts")).contains("'services': {'auditd.service'");
        assertThat(host.roundTrips()).isEqualTo(1);
    }

    @Test
    void isSkippedWithNoServiceManagerAndFailsWithABrokenOne() {
        assertThat(host.says(new ServiceList(), "")
                        .run("service_facts", "{}")
                        .result()
                        .skipped())
                .isTrue();
        host.says(ServiceList.class::isInstance, CannedHost.reply(1, "no bus"));
        assertThatThrownBy(() -> host.run("service_facts", "{}")).hasMessage("cannot list the services: no bus");
    }

    @Test
    void aDryRunDoesNotKnowTheListOnceItHasChangedAUnit() {
        host.says(new UnitStatus("ssh.service"), "LoadState=loaded\nActiveState=active\n")
                .run("service", "{name: ssh, state: stopped}");
        assertThat(host.run("service_facts", "{}").result().directives())
                .containsExactly(new Directive.GatheredFacts(Map.of("services", Value.UNKNOWN)));
    }

    @Test
    void aDryRunDoesNotFailOverAServiceThatACommandMayBring(@TempDir Path folder) {
        String tasks = """
                - command: install-it
                - service_facts:
                - assert: {that: "services['it.service'].state == ansible_facts.services['it.service'].state"}
                """;
        assertThat(new Project(folder).tasks(tasks, "--dry-run").exited(0).out())
                .contains("the list of services");
    }
}
