package hpcplay.module.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Command;
import hpcplay.module.CannedHost;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs a kernel with SELinux, on the output of its tools. RpmModulesIT runs them on a stored policy. */
class SelinuxTest {
    private final CannedHost host = new CannedHost()
            .says(new Selinux.Enabled(), "")
            .says(new SebooleanModule.Running("b"), "b --> off\n")
            .says(new SebooleanModule.Stored("b"), "")
            .says(new FileContexts("/srv"), """
                    file_contexts -d system_u:object_r:var_t:s0
                    file_contexts.local system_u:object_r:tmp_t:s0:c1.c2
                    """);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            seboolean  | name: b, state: on                    | setsebool b on     | setsebool b off
            seboolean  | name: b, state: on, persistent: yes   | setsebool -P b on  | setsebool -P b off
            seboolean  | name: b, state: off, persistent: yes  | setsebool -P b off | setsebool -P b off
            sefcontext | target: /srv, ftype: f, setype: etc_t | semanage fcontext -a -f f -t etc_t -s system_u /srv | semanage fcontext -d -f f /srv
            sefcontext | target: /srv, ftype: d, setype: etc_t | semanage fcontext -m -f d -t etc_t -s system_u -r s0 /srv | semanage fcontext -d -f d /srv
            sefcontext | target: /srv, state: absent, reload: no | semanage fcontext -d -N -f a /srv | semanage fcontext -a -N -f a -t tmp_t -s system_u -r s0:c1.c2 /srv
            sefcontext | target: /srv, equal: /home            | semanage fcontext -a -e /home /srv | semanage fcontext -d -e /home /srv
            """)
    void changesOnceAndCanBeUndone(String module, String arguments, String script, String inverse) {
        Command command =
                (Command) host.run(module, "{" + arguments + "}").changes().get(0);
        assertThat(command.script().text()).isEqualTo(script);
        assertThat(command.replay().inverse().orElseThrow().script().text()).isEqualTo(inverse);
        assertThat(host.run(module, "{" + arguments + "}").changes()).isEmpty();
    }

    @Test
    void leavesThePolicysOwnRuleAlone() {
        assertThat(host.run("sefcontext", "{target: /srv, ftype: d, setype: var_t}")
                        .changes())
                .isEmpty();
        assertThat(host.run("sefcontext", "{target: /srv, ftype: d, state: absent}")
                        .changes())
                .isEmpty();
    }

    @Test
    void refusesWhereSelinuxIsOff() {
        assertThatThrownBy(() -> new CannedHost().run("seboolean", "{name: b, state: on}"))
                .hasMessageContaining("SELinux is off");
    }
}
