package hpcplay.module.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Change;
import hpcplay.host.Difference;
import hpcplay.host.HostFailure;
import hpcplay.host.facts.OsRelease;
import hpcplay.module.CannedHost;
import hpcplay.module.ModuleDriver;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AptTest {
    private static final String DATABASE = """
            sudo\tamd64\t1.9-1\tinstalled\t
            mawk\tamd64\t1.3\tinstalled\tawk, text-tool (= 1)
            half\tamd64\t2\thalf-configured\t
            gone\tall\t3\tconfig-files\t
            """;

    private final CannedHost host = new CannedHost()
            .says(new OsRelease(), "ID=debian\n")
            .says(new DpkgDatabase(), DATABASE)
            .says(new AptIndex(), "5000\n4000 4096 .\n100 10 ./mirror_Packages\n")
            .says(new RealPackage("awk"), "awk:\n  Candidate: (none)\n")
            .says(new RealPackage("text-tool"), "text-tool:\n  Candidate: 4\n");

    private void forecast(int status, String text) {
        host.says(AptSimulation.class::isInstance, CannedHost.reply(status, text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name: [sudo, new]             | Inst lib (1:2 Debian:13/stable [amd64]) [];Inst new (7 local [all]) | install new | package lib: install 1:2;package new: install 7
            name: sudo=2*                 | Inst sudo [1.9-1] (2.0 local [amd64])    | install 'sudo=2*'   | package sudo: 1.9-1 -> 2.0
            name: sudo, state: latest     | Inst sudo [1.9-1] (2.0 local [amd64])    | install sudo        | package sudo: 1.9-1 -> 2.0
            name: sudo>=1.10              | Inst sudo [1.9-1] (2.0 local [amd64])    | install sudo        | package sudo: 1.9-1 -> 2.0
            name: thing, state: build-dep | Inst lib (1 local [all])                 | build-dep thing     | package lib: install 1
            name: half                    | Conf half (2 local [amd64])              | install half        | package half: install 2
            name: text-tool               | Inst text-tool (4 local [all])           | install text-tool   | package text-tool: install 4
            name: 'su*', state: absent    | Remv sudo [1.9-1]                        | remove sudo:amd64   | package sudo: remove 1.9-1
            name: gone, state: absent, purge: yes | Purg gone                        | --purge remove gone | package gone: purge 3
            upgrade: dist                 | Inst mawk [1.3] (1.4 local [amd64])      | dist-upgrade        | package mawk: 1.3 -> 1.4
            autoremove: yes               | Remv mawk [1.3]                          | autoremove          | package mawk: remove 1.3
            """)
    void changesOnceInOneTransaction(String arguments, String simulated, String ending, String notes) {
        forecast(0, simulated.replace(';', '\n'));
        List<Change> changes = host.run("apt", "{" + arguments + "}").changes();
        assertThat(changes).hasSize(1);
        assertThat(changes.get(0).script().text()).endsWith(" " + ending);
        assertThat(changes.get(0).differences(host))
                .map(note -> note.subject() + ": " + ((Difference.Note) note).phrase())
                .containsExactly(notes.split(";"));
        assertThat(host.run("package", "{" + arguments + "}").changes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name: 'sudo=1.9*,mawk:amd64'",
                "name: []",
                "name: sudo>=1.9~rc1",
                "{name: new, only_upgrade: yes}",
                "{name: sudo, autoremove: yes}",
                "{name: [gone, none], state: absent}",
                "cache_valid_time: 1001"
            })
    void learnsInOneRoundTripThatNothingIsNeeded(String arguments) {
        assertThat(host.run("package", arguments).changes()).isEmpty();
        assertThat(host.roundTrips()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"1.9, 1.10", "1.0~rc1, 1.0", "1.0, 1.0a", "1.0a, 1.0+b", "9, 1:0", "1-2-9, 1-2-10", "1.0, 1.0-1"})
    void ordersVersionsAsDpkgDoes(String older, String newer) {
        assertThat(DebianVersion.compare(older, newer)).isNegative();
        assertThat(DebianVersion.compare(newer, older)).isPositive();
    }

    @Test
    void aDependencyThatIsNamedIsKeptFromAutoremoveWithoutAChange() {
        host.says(new AutomaticPackages(), "Package: sudo\nAuto-Installed: 0\n\nPackage: mawk\nAuto-Installed: 1\n");
        ModuleDriver.Run run = host.run("apt", "name: [sudo, mawk]");
        assertThat(run.changes()).map(change -> change.script().text()).containsExactly("apt-mark manual mawk:amd64");
        assertThat(run.result().changed()).isFalse();
    }

    @Test
    void aPackageAtAUrlIsInstalledOnce() {
        host.says(DebDownload.class::isInstance, CannedHost.reply(0, "new all 7"));
        assertThat(host.notes("apt", "deb: https://example.org/latest")).containsExactly("package new: install 7");
        assertThat(host.notes("apt", "deb: https://example.org/latest")).isEmpty();
    }

    @Test
    void aVirtualPackageIsPresentThroughItsProvider() {
        assertThat(host.run("apt", "name: awk").changes()).isEmpty();
    }

    @Test
    void aRefreshIsAChangeOnlyOnItsOwn() {
        assertThat(host.run("apt", "cache_valid_time: 1000").result().changed()).isTrue();
        assertThat(host.run("apt", "update_cache: yes").result().changed()).isTrue();
        ModuleDriver.Run run = host.run("apt", "{name: sudo, update_cache: yes}");
        assertThat(run.changes()).hasSize(1);
        assertThat(run.result().changed()).isFalse();
    }

    @Test
    void aDryRunWithNoIndexPredictsTheRefreshAndTheInstall() {
        host.says(new AptIndex(), "5000\n4000 4096 .\n");
        forecast(100, "E: Unable to locate package new");
        assertThat(host.notes("apt", "name: sudo")).isEmpty();
        assertThat(host.notes("apt", "name: new"))
                .containsExactly("package index: refresh", "package new: install (known after apply)");
        assertThat(host.notes("apt", "name: new")).isEmpty();
    }

    @Test
    void whatAPredictedRefreshMayBringIsNotTakenForNoChange() {
        forecast(0, "");
        assertThatThrownBy(() -> host.run("apt", "{upgrade: yes, update_cache: yes}"))
                .hasFieldOrPropertyWithValue("missingPrerequisite", true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name: nope             | Unable to locate
            name: sudo-            | is not a package
            name: --purge          | is not a package
            name: a b              | is not a package
            name: '*'              | state=latest
            deb: /tmp/b.rpm        | ends in .deb
            deb: http://a/b.deb    | cannot read the package at the URL
            {name: a, use: pacman} | no back end
            """)
    void refuses(String arguments, String message) {
        forecast(100, "E: Unable to locate package nope");
        assertThatThrownBy(() -> host.run("package", arguments))
                .isInstanceOf(HostFailure.class)
                .hasMessageContaining(message);
    }
}
