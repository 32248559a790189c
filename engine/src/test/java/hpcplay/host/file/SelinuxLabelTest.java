package hpcplay.host.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.host.file.SelinuxLabel.Part;
import hpcplay.transport.Reply;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** No kernel here has SELinux, so a stand-in host tells the labels. */
class SelinuxLabelTest {
    private static final HostPath PATH = HostPath.of("/srv/my site");
    private static final String OWN = "unconfined_u:object_r:var_t:s0:c1";

    @Test
    void onlyThePartsThatDifferAreSetAndUndone() {
        Map<Part, String> wanted = Map.of(Part.USER, "system_u", Part.ROLE, "object_r", Part.RANGE, "s0");
        Command command = commands(wanted, OWN, "").get(0);
        assertThat(command.script().text()).isEqualTo("chcon -h --user=system_u --range=s0 -- '/srv/my site'");
        assertThat(command.replay().done().orElseThrow().text()).endsWith("= system_u:object_r:var_t:s0 ]");
        assertThat(command.replay().inverse().orElseThrow().script().text())
                .contains("--user=unconfined_u --range=s0:c1");
        assertThat(commands(wanted, "system_u:object_r:var_t:s0", "")).isEmpty();
    }

    @Test
    void theDefaultIsThePolicys() {
        Map<Part, String> wanted = Map.of(Part.TYPE, "_default");
        assertThat(commands(wanted, OWN, "system_u:object_r:httpd_sys_content_t:s0")
                        .get(0)
                        .script()
                        .text())
                .startsWith("chcon -h --type=httpd_sys_content_t --");
        assertThat(commands(wanted, OWN, "<<none>>")).isEmpty();
        assertThatThrownBy(() -> commands(wanted, OWN, "")).hasMessageContaining("needs matchpathcon");
    }

    @Test
    void aPolicyWithoutLevelsGetsNone() {
        assertThat(commands(Map.of(Part.RANGE, "s0"), "system_u:object_r:var_t", ""))
                .isEmpty();
    }

    @Test
    void nothingIsAskedWhereLabelsCannotBeSet() {
        Markings wanted = new Markings(Map.of(Part.USER, "system_u"), Optional.empty());
        assertThat(wanted.possibleFor(FileStatus.Kind.FILE, typed(Optional.of("var_t"))))
                .isEqualTo(wanted);
        assertThat(wanted.possibleFor(FileStatus.Kind.FILE, typed(Optional.of("nfs_t"))))
                .isEqualTo(Markings.NONE);
        assertThat(wanted.possibleFor(FileStatus.Kind.FILE, typed(Optional.empty())))
                .isEqualTo(Markings.NONE);
    }

    private static Attributes typed(Optional<String> type) {
        Principal root = new Principal("root", Optional.of(0L));
        return new Attributes(root, root, new Mode(0644), type);
    }

    /** An empty answer stands for a missing program. */
    private static List<Command> commands(Map<Part, String> wanted, String own, String policys) {
        Host host = new Host() {
            @Override
            public <T> T observe(Observation<T> observation) {
                String label = ((SelinuxLabel) observation).ofPolicy() ? policys : own;
                return observation.parse(
                        new Reply(label.isEmpty() ? 127 : 0, (label + "\n").getBytes(UTF_8), new byte[0], false));
            }
        };
        return new Markings(wanted, Optional.empty()).commands(PATH, false, host);
    }
}
