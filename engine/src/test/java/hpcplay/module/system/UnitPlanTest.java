package hpcplay.module.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Command;
import hpcplay.host.system.UnitScope;
import hpcplay.host.system.UnitStatus;
import hpcplay.module.CannedHost;
import hpcplay.module.LocalHost;
import hpcplay.module.ModuleDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitPlanTest {
    private static CannedHost hostWith(String load, String active, String sub, String file) {
        return new CannedHost()
                .says(
                        new UnitStatus("demo.service"),
                        "LoadState=%s\nActiveState=%s\nSubState=%s\nhpcplay-is-enabled=%s\n"
                                .formatted(load, active, sub, file));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            loaded    | active     | running      | enabled  | state: started, enabled: yes             | ''
            loaded    | failed     | failed       | disabled | state: started, enabled: yes             | enable start
            loaded    | activating | auto-restart | static   | state: started, enabled: yes             | start
            loaded    | activating | auto-restart | static   | state: stopped, enabled: no              | stop
            loaded    | active     | running      | enabled  | state: stopped, enabled: no, masked: yes | disable stop mask
            masked    | inactive   | dead         | masked   | state: started, enabled: yes, masked: no | unmask enable start
            not-found | inactive   | dead         | ''       | masked: yes                              | mask
            loaded    | active     | running      | enabled  | state: started, daemon_reload: yes       | ''
            """)
    void converges(String load, String active, String sub, String file, String arguments, String verbs) {
        CannedHost host = hostWith(load, active, sub, file);
        String task = "{name: demo, " + arguments + "}";
        assertThat(String.join(" ", host.notes("systemd", task)).replace("unit demo.service: ", ""))
                .isEqualTo(verbs);
        assertThat(host.run("service", task).result().changed()).isFalse();
    }

    @Test
    void reloadingStartsAUnitThatIsNotRunning() {
        CannedHost host = hostWith("loaded", "inactive", "dead", "enabled");
        assertThat(host.notes("service", "{name: demo, state: reloaded}")).containsExactly("unit demo.service: start");
        assertThat(host.notes("service", "{name: demo.service, state: reloaded}"))
                .containsExactly("unit demo.service: reload");
    }

    @Test
    void aNameAloneGivesTheStatus() {
        ModuleDriver.Run run = hostWith("loaded", "failed", "failed", "enabled").run("systemd", "name: demo");
        assertThat(run.changes()).isEmpty();
        assertThat(LocalHost.fields(run.result()).get("status")).contains("'ActiveState': 'failed'");
    }

    @Test
    void aUsersUnitIsNotTestedForByRoot() {
        CannedHost host = new CannedHost().says(new UnitStatus("demo.service", UnitScope.USER), "ActiveState=active");
        Command stop = (Command) host.run("systemd", "{name: demo, scope: user, state: stopped}")
                .changes()
                .get(0);
        assertThat(stop.script().text()).endsWith("systemctl --user stop -- demo.service");
        assertThat(stop.replay().done()).isEmpty();
    }

    @Test
    void theScopeOfAllUsersHasSettingsAndNoState() {
        CannedHost host =
                new CannedHost().says(new UnitStatus("demo.service", UnitScope.GLOBAL), "hpcplay-is-enabled=disabled");
        assertThat(host.run("systemd", "{name: demo, scope: global, enabled: yes, force: yes}")
                        .changes())
                .map(change -> change.script().text())
                .containsExactly("systemctl --global enable --force -- demo.service");
        assertThatThrownBy(() -> host.run("systemd", "{name: demo, scope: global, state: started}"))
                .hasMessageContaining("use 'scope: user'");
    }

    @Test
    void anUnknownUnitIsAMissingPrerequisite() {
        assertThatThrownBy(() ->
                        hostWith("not-found", "inactive", "dead", "").run("service", "{name: demo, state: started}"))
                .hasFieldOrPropertyWithValue("missingPrerequisite", true);
    }
}
