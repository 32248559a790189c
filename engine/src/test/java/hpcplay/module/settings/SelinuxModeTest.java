package hpcplay.module.settings;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.module.CannedHost;
import hpcplay.module.LocalHost;
import hpcplay.module.ModuleDriver;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kernel is canned, and the files are only predicted. */
class SelinuxModeTest {
    private static final String FILE = "/etc/selinux/config";

    private final CannedHost host = new CannedHost().says(new SelinuxModule.Running(), "Enforcing\n");

    @BeforeEach
    void installPolicies() {
        PredictedFile.put(host, FILE, "# SELINUX=x\nSELINUX=enforcing\r\nSELINUXTYPE=targeted");
        PredictedFile.put(host, "/etc/selinux/mls/policy/policy.33", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Enforcing  | enforcing, policy: targeted  | 0 | False | SELINUX=enforcing SELINUXTYPE=targeted
            Permissive | enforcing, policy: targeted  | 1 | False | SELINUX=enforcing SELINUXTYPE=targeted
            Enforcing  | permissive, policy: mls      | 2 | False | SELINUX=permissive SELINUXTYPE=mls
            Enforcing  | disabled                     | 2 | True  | SELINUX=disabled SELINUXTYPE=targeted
            Disabled   | disabled                     | 1 | False | SELINUX=disabled SELINUXTYPE=targeted
            Disabled   | enforcing, policy: targeted  | 0 | True  | SELINUX=enforcing SELINUXTYPE=targeted
            """)
    void goesAsFarAsTheKernelCan(String running, String arguments, int changes, String reboot, String config) {
        host.says(new SelinuxModule.Running(), running + "\n");
        ModuleDriver.Run run = host.run("selinux", "{state: " + arguments + "}");
        assertThat(run.changes()).hasSize(changes);
        assertThat(LocalHost.fields(run.result())).containsEntry("reboot_required", reboot);
        assertThat(PredictedFile.text(host, FILE).lines().collect(joining(" "))).isEqualTo("# SELINUX=x " + config);
        assertThat(host.run("selinux", "{state: " + arguments + "}").changes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            enforcing                     | needs 'policy'
            enforcing, policy: none-such  | does not exist in /etc/selinux
            enforcing, policy: ../mls     | a name such as targeted
            disabled, file: /none/such    | install an SELinux policy
            """)
    void refuses(String arguments, String message) {
        assertThatThrownBy(() -> host.run("selinux", "{state: " + arguments + "}"))
                .hasMessageContaining(message);
    }
}
