package hpcplay.module.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.HostFailure;
import hpcplay.module.CannedHost;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackageFactsTest {
    private final CannedHost host = new CannedHost();

    private String fact(String arguments, String name) {
        Value.Dict facts = (Value.Dict) host.run("package_facts", arguments)
                .result()
                .get("ansible_facts")
                .orElseThrow();
        Value.Dict packages = (Value.Dict) facts.fields().get("packages");
        return PythonText.repr(packages.fields().getOrDefault(name, Value.NONE));
    }

    @Test
    void listsDebianPackagesAndThoseThatADryRunWouldInstall() {
        host.says(new PackageFactsModule.Installed("apt"), "")
                .says(new DpkgDatabase(), "lib\ti386\t2\tinstalled\t\ngone\tall\t3\tconfig-files\t\n")
                .says(new AptIndex(), "5000\n100 10 ./mirror_Packages\n")
                .says(AptSimulation.class::isInstance, CannedHost.reply(0, "Inst new (7 local [all])"))
                .says(new DebianDetails(), """
                        amd64
                        section\tlib\tlibs
                        Package files:
                         500 file:/a stable/main i386 Packages
                             release v=13,o=Debian,a=stable
                        lib:i386:
                          Installed: 2
                          Version table:
                         *** 2 500
                                500 file:/a stable/main i386 Packages
                                100 /var/lib/dpkg/status
                        """);
        assertThat(fact("{}", "lib:i386"))
                .isEqualTo("[{'arch': 'i386', 'category': 'libs', 'name': 'lib:i386',"
                        + " 'origin': 'Debian', 'source': 'apt', 'version': '2'}]");
        assertThat(fact("{}", "gone")).isEqualTo("None");
        host.run("apt", "name: new");
        assertThat(fact("{}", "new")).contains("'version': '7'");
    }

    @Test
    void listsEachBuildOfAnRpmPackage() {
        host.says(new PackageFactsModule.Installed("rpm"), "")
                .says(new RpmDatabase(), "kernel 5-1 x86_64\nkernel 0:6-1 x86_64\n")
                .says(new RpmEntries(), "kernel  5 1 x86_64\nkernel 0 6 1 x86_64\ngpg-pubkey  ab cd \n");
        assertThat(fact("{}", "kernel")).containsSubsequence("'epoch': None", "'5'", "'epoch': 0", "'6'");
        assertThat(fact("manager: dnf", "gpg-pubkey")).contains("'arch': None");
    }

    @ParameterizedTest
    @CsvSource({"auto, no packages of apt or rpm", "pacman, cannot ask 'pacman'"})
    void refuses(String manager, String message) {
        assertThatThrownBy(() -> host.run("package_facts", "manager: " + manager))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message);
    }
}
