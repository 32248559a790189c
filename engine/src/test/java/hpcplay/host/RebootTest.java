package hpcplay.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.system.BootId;
import hpcplay.host.system.KernelCommandLine;
import hpcplay.module.CannedHost;
import hpcplay.transport.Account;
import hpcplay.transport.Connection;
import hpcplay.transport.Reply;
import hpcplay.transport.Request;
import hpcplay.transport.Shell;
import hpcplay.transport.TransportException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RebootTest {
    private static final Reboot REBOOT = new Reboot(
            "old", Shell.of("restart"), Duration.ZERO, Duration.ofHours(1), Shell.of("ready"), Duration.ofSeconds(30));

    private final List<Long> pauses = new ArrayList<>();
    private final List<String> events = new ArrayList<>();

    /** Each answer is a kind of transport failure, "fails", or what the host prints. */
    private Reply reboot(Reboot reboot, String... answers) {
        Deque<String> left = new ArrayDeque<>(List.of(answers));
        Connection connection = new Connection() {
            @Override
            public List<Reply> run(Account account, List<Request> requests) {
                String answer = left.size() > 1 ? left.removeFirst() : left.getFirst();
                events.add(answer);
                if (answer.matches("[A-Z_]+"))
                    throw new TransportException(TransportException.Kind.valueOf(answer), answer);
                return List.of(CannedHost.reply(answer.equals("fails") ? 1 : 0, answer));
            }

            @Override
            public void close() {
                events.add("|");
            }
        };
        return new Rebooter(connection, Account.LOGIN, Optional.empty(), pause -> pauses.add(pause.toSeconds()))
                .run(reboot);
    }

    @Test
    void endsWhenANewConnectionReadsANewBootIdAndTheTestPasses() {
        reboot(REBOOT, "LOST", "old", "UNREACHABLE", "REFUSED", "new", "fails", "new", "ready");
        assertThat(String.join(" ", events)).isEqualTo("LOST | old | UNREACHABLE | REFUSED | new fails | new ready");
        assertThat(pauses).containsExactly(1L, 2L, 3L, 6L, 5L);
    }

    @Test
    void aQuestionThatTheShutdownKillsIsAskedAgain() {
        assertThat(reboot(REBOOT, "accepted", "fails", "new", "ready").stdout()).contains("ready");
    }

    @Test
    void aHostThatKeepsRefusingIsLeftAlone() {
        assertThatThrownBy(() -> reboot(REBOOT, "accepted", "REFUSED")).isInstanceOf(TransportException.class);
        assertThat(pauses).containsExactly(1L, 6L, 12L, 24L, 48L, 96L);
    }

    @Test
    void aFailedCommandIsNotWaitedFor() {
        assertThatThrownBy(() -> reboot(REBOOT, "fails")).hasMessage("the reboot command failed: fails");
        assertThat(pauses).isEmpty();
    }

    @Test
    void aHostThatNeverGoesDownFails() {
        Reboot brief = new Reboot(
                "old", REBOOT.command(), Duration.ZERO, Duration.ofMillis(1), REBOOT.test(), REBOOT.patience());
        assertThatThrownBy(() -> reboot(brief, "old")).hasMessageEndingWith("it has not gone down");
    }

    @Test
    void theMachineThatRunsHpcplayIsRefused() throws IOException {
        CannedHost host = new CannedHost()
                .says(new BootId(), Files.readAllLines(Path.of(BootId.PATH)).get(0));
        assertThatThrownBy(() -> host.run("reboot", "{}")).hasMessageContaining("the machine that hpcplay runs on");
    }

    @Test
    void afterAPredictedRebootTheKernelArgumentsAreUnknown() {
        CannedHost host = new CannedHost().says(new BootId(), "other");
        assertThat(host.run("reboot", "{}").result().changed()).isTrue();
        assertThat(host.predicted().observe(new KernelCommandLine())).isEmpty();
    }
}
