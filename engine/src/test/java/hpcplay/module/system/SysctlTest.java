package hpcplay.module.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.module.CannedHost;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kernel is canned here. FirewallModulesIT has a real one. */
class SysctlTest {
    @TempDir
    Path folder;

    private final CannedHost host = new CannedHost()
            .says(
                    KernelSetting.class::isInstance,
                    CannedHost.reply(1, "sysctl: cannot stat: No such file or directory"))
            .says(new KernelSetting("vm.swappiness"), "60\n")
            .says(new KernelSetting("net.ipv4.tcp_rmem"), "4096\t131072\n");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                   | 1   | a=1;
            '# a=2;b = 3'        | 1   | '# a=2;b = 3;a=1;'
            a = 2;b=3;a=4;       | 1   | a=1;b=3;
            a =  1  2            | 1 2 | a =  1  2
            a=1;a.b=1;a=1;       |     | a.b=1;
            b=1                  |     | b=1
            """)
    void editsOneSettingAndKeepsTheOtherLines(String before, @Nullable String value, String after) {
        assertThat(new SysctlFile(before.replace(';', '\n')).with("a", Optional.ofNullable(value)))
                .isEqualTo(new SysctlFile(after.replace(';', '\n')));
    }

    @Test
    void aDryRunSetsTheKernelFirstAndThenHasNothingToDo() {
        String task = task("name: vm.swappiness, value: 10");
        assertThat(host.notes("sysctl", task)).first().isEqualTo("sysctl vm.swappiness: 60 -> 10");
        assertThat(host.run("sysctl", task).changes()).isEmpty();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void comparesValuesAsTheKernelPrintsThem() {
        assertThat(host.notes("sysctl", task("key: net.ipv4.tcp_rmem, val: '4096  131072'")))
                .containsExactly("sysctl: load " + folder.resolve("a.conf"));
        assertThat(host.notes("sysctl", task("name: vm.swappiness, value: yes, reload: false, sysctl_set: true")))
                .containsExactly("sysctl vm.swappiness: 60 -> 1");
    }

    @Test
    void refusesWhatWouldSpoilTheFile() {
        assertThatThrownBy(() -> host.run("sysctl", task("name: vm.swapiness, value: 1")))
                .hasMessageContaining("the kernel has no setting vm.swapiness");
        assertThatThrownBy(() -> host.run("sysctl", task("name: vm.swappiness, value: \"1\\nb=2\"")))
                .hasMessageContaining("one line");
        assertThatThrownBy(() -> host.run("sysctl", task("name: vm.swappiness")))
                .hasMessage("sysctl needs 'value'");
        assertThat(host.run("sysctl", task("name: vm.swapiness, value: 1, ignoreerrors: true"))
                        .changes())
                .hasSize(2);
    }

    private String task(String arguments) {
        return "{" + arguments + ", sysctl_file: " + folder.resolve("a.conf") + "}";
    }
}
