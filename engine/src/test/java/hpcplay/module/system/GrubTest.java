package hpcplay.module.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.Command;
import hpcplay.host.Outcome;
import hpcplay.host.facts.OsRelease;
import hpcplay.host.system.KernelArgument;
import hpcplay.host.system.KernelCommandLine;
import hpcplay.module.CannedHost;
import hpcplay.module.LocalHost;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrubTest {
    private static final List<String> ARGUMENTS = List.of(
            "quiet",
            "quiet=1",
            "a.b=1",
            "a.b=2",
            "ab",
            "console=tty0",
            "console=ttyS0,9600",
            "x=*",
            "x=",
            "memmap=1G$2G",
            "note=\"a quiet b\"",
            "note=\"`id`;$(id)\"");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            quiet console=tty0 console=ttyS0 | PRESENT | a=1              | quiet console=tty0 console=ttyS0 a=1
            a=1 quiet a=2 ab=3               | PRESENT | a=2              | quiet ab=3 a=2
            console=tty0 console=ttyS0       | PRESENT | console=tty0;b   | console=tty0 console=ttyS0 b
            cgroup_enable=cpuset             | PRESENT | cgroup_enable=memory | cgroup_enable=cpuset cgroup_enable=memory
            s=1G n=1                         | PRESENT | s=1G;n=1;s=2M;n=1 | s=1G n=1 s=2M n=1
            quiet                            | PRESENT | memmap=1G$2G     | quiet memmap="1G\\$2G"
            d="x quiet y" quiet              | ABSENT  | quiet            | d="x quiet y"
            console=tty0 console=ttyS0       | ABSENT  | console=tty0     | console=ttyS0
            console=tty0 ro console=ttyS0    | ABSENT  | console          | ro
            """)
    void editsSingleArguments(String before, Presence state, String arguments, String after) {
        KernelRequest request = KernelRequest.of(List.of(arguments.split(";")), state);
        GrubRules rules = GrubRules.read("").with(request, KernelArgument.parseAll(before));
        try (LocalHost host = new LocalHost()) {
            assertThat(sourced(rules, before, "", host)).isEqualTo(after);
        }
    }

    @Test
    void theFileMeetsEachRequestInTurnAndAgreesWithThePrediction() {
        Random random = new Random(1);
        try (LocalHost host = new LocalHost()) {
            for (int round = 0; round < 20; round++) {
                String site = KernelRequest.of(some(5, random), Presence.PRESENT).arguments().stream()
                        .map(KernelArgument::quoted)
                        .collect(joining(" "));
                GrubRules rules = GrubRules.read("");
                for (int task = 0; task < 4; task++) {
                    KernelRequest request = KernelRequest.of(
                            some(2, random), random.nextBoolean() ? Presence.PRESENT : Presence.ABSENT);
                    List<KernelArgument> before = rules.appliedTo(KernelArgument.parseAll(site));
                    rules = GrubRules.read(rules.text()).with(request, before);
                    List<KernelArgument> after = KernelArgument.parseAll(sourced(rules, site, "", host));
                    assertThat(after).as(rules.text()).isEqualTo(rules.appliedTo(before));
                    assertThat(request.isMetBy(after)).as(rules.text()).isTrue();
                }
            }
        }
    }

    @Test
    void aDefaultThatWouldOverrideOursIsDropped() {
        GrubRules rules = GrubRules.read("").with(KernelRequest.of(List.of("a=1"), Presence.PRESENT), List.of());
        try (LocalHost host = new LocalHost()) {
            assertThat(sourced(rules, "", "a=0 quiet", host)).isEqualTo("a=1 quiet");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b", "a=b c", "a='b'", "a=\"b", "a=\nb", "=b", ""})
    void refusesWhatIsNotOneArgument(String text) {
        assertThatThrownBy(() -> KernelRequest.of(List.of(text), Presence.PRESENT))
                .hasMessageContaining("not one kernel argument");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ro a=1 | ro a=1 | False | False
            ro a=1 | ro     | False | True
            ro     | ro     | True  | True
            """)
    void regeneratesAndAsksForARebootByWhatIsThere(
            String entry, String running, String changed, String rebootRequired) {
        CannedHost host = debian(running).says(GrubSettings.DEBIAN, "a=1\0\0 " + entry + "\n");
        assertThat(LocalHost.fields(host.run("grub", "args: a=1").result()))
                .isEqualTo(Map.of("changed", changed, "reboot_required", rebootRequired));
        assertThat(host.roundTrips()).isEqualTo(1);
    }

    @Test
    void aHostWithoutGrubLacksAPrerequisite() {
        assertThatThrownBy(() -> debian("ro").run("grub", "args: [a]"))
                .hasFieldOrPropertyWithValue("missingPrerequisite", true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DEFAULT="a=0 $more" # why        | PRESENT | a=1          | DEFAULT="$more a=1" # why
            DEFAULT='quiet'                  | PRESENT | d="x y"      | DEFAULT='quiet d="x y"'
            DEFAULT=quiet                    | PRESENT | memmap=1G$2G | DEFAULT="quiet memmap=\\"1G\\\\\\$2G\\""
            DEFAULT="d=\\"x quiet\\" quiet"    | ABSENT  | quiet        | DEFAULT="d=\\"x quiet\\""
            GRUB_CMDLINE_LINUX="a=0  b"      | PRESENT | a=1          | GRUB_CMDLINE_LINUX="b";DEFAULT="a=1"
            X=1;#DEFAULT="a";DEFAULT="b  c"  | ABSENT  | a            | X=1;#DEFAULT="a";DEFAULT="b  c"
            """)
    void editsTheValuesOfSlesInPlace(String before, Presence state, String argument, String after) {
        UnaryOperator<String> file =
                text -> text.replace("DEFAULT", "GRUB_CMDLINE_LINUX_DEFAULT").replace(';', '\n') + "\n";
        GrubRules rules = GrubRules.read("").with(KernelRequest.of(List.of(argument), state), List.of());
        assertThat(SuseGrub.edited(file.apply(before), rules)).isEqualTo(file.apply(after));
    }

    @Test
    void refusesAValueOfSlesThatGoesOnInTheNextLine() {
        assertThatThrownBy(() -> SuseGrub.edited("GRUB_CMDLINE_LINUX=\"a\nb\"\n", GrubRules.read("")))
                .hasMessageContaining("make it one quoted value");
    }

    @Test
    void grubbyMendsEveryEntryAndIsGivenNothingThatItWouldGarble() {
        CannedHost host = new CannedHost()
                .says(new OsRelease(), "ID=rhel\n")
                .says(new KernelCommandLine(), "ro")
                .says(new Grubby.Entries(), """
                        index=0
                        args="ro cgroup_enable=cpuset a=1 $tuned_params"
                        root="/dev/vda1"
                        index=1
                        args="ro cgroup_enable=cpuset a=0"
                        root="/dev/vda1"
                        """);
        assertThat(host.run("grub", "args: root=/dev/vda1").changes()).isEmpty();
        Command command = (Command)
                host.run("grub", "args: a=1 cgroup_enable=memory").changes().get(0);
        assertThat(command.script().text())
                .isEqualTo("grubby --update-kernel=ALL '--remove-args=a cgroup_enable'"
                        + " '--args=cgroup_enable=cpuset a=1 cgroup_enable=memory'");
        assertThat(command.replay().inverse()).isEmpty();
        assertThat(host.run("grub", "args: a=1").changes()).isEmpty();
        assertThatThrownBy(() -> host.run("grub", "args: memmap=1G$2G")).hasMessageContaining("would garble");
    }

    private static CannedHost debian(String running) {
        return new CannedHost().says(new OsRelease(), "ID=debian\n").says(new KernelCommandLine(), running);
    }

    private static List<String> some(int count, Random random) {
        return random.ints(count, 0, ARGUMENTS.size()).mapToObj(ARGUMENTS::get).toList();
    }

    private static String sourced(GrubRules rules, String linux, String linuxDefault, LocalHost host) {
        Shell script = Shell.script("""
                set -e
                GRUB_CMDLINE_LINUX={} GRUB_CMDLINE_LINUX_DEFAULT={}
                eval {}
                printf '%s %s' "$GRUB_CMDLINE_LINUX" "$GRUB_CMDLINE_LINUX_DEFAULT\"""", linux, linuxDefault, rules.text());
        Outcome outcome = host.machine().apply(Command.of(Command.Kind.BOUNDED, script));
        return ((Outcome.Applied) outcome).reply().stdout().strip();
    }
}
