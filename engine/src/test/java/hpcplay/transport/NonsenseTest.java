package hpcplay.transport;

import static hpcplay.transport.Account.LOGIN;
import static hpcplay.transport.Requests.assertFails;
import static hpcplay.transport.Requests.printed;
import static hpcplay.transport.Requests.script;
import static hpcplay.transport.TransportException.Kind.LOST;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.host.HostFailure;
import hpcplay.host.LiveMachine;
import hpcplay.host.Observation;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The framing of replies, under any cutting of the streams and from a host that does not keep to it. */
@Timeout(60)
final class NonsenseTest {
    private static final String TOKEN = "~abc";
    private static final OutputLimit LIMIT = new OutputLimit(12, 3);
    private static final List<String> DATA = List.of("~", "~a", "~ab", "x", "0", " last", "\n", "\r\n", "\0", "\377");

    private final Random random = new Random(11);

    private record Count(Shell script) implements Observation<Integer> {
        @Override
        public Integer parse(Reply reply) {
            return reply.stdout().startsWith("\0")
                    ? 0
                    : Integer.parseInt(reply.stdout().strip());
        }
    }

    @Test
    void eachReplyIsTheStartOfWhatWasPrintedAndSaysIfThatIsNotAll() throws IOException {
        for (int round = 0; round < 2000; round++) {
            List<String> printed = Stream.generate(() -> text(DATA, 9)).limit(8).toList();
            ShellOutput output = expecting(printed.size() / 2);
            StringBuilder stdout = new StringBuilder();
            StringBuilder stderr = new StringBuilder();
            for (int i = 0; i < printed.size(); i += 2) {
                stdout.append(printed.get(i) + TOKEN + i + "\n");
                stderr.append(printed.get(i + 1) + TOKEN + "\n");
            }
            deliver(output, stdout.toString(), stderr.toString());

            for (int i = 0; i < printed.size(); i += 2) {
                Reply reply = output.nextReply().orElseThrow().reply();
                String kept = new String(reply.stdoutBytes(), ISO_8859_1);
                assertThat(reply.status()).isEqualTo(i);
                assertThat(printed.get(i)).startsWith(kept);
                assertThat(kept.length()).isLessThanOrEqualTo(LIMIT.bytes());
                assertThat(kept.lines().count()).isLessThanOrEqualTo(LIMIT.lines());
                assertThat(reply.cut())
                        .isEqualTo(kept.length() < printed.get(i).length()
                                || reply.stderr().length() < printed.get(i + 1).length());
                if (!kept.equals(printed.get(i))) {
                    assertThat(kept.length() == LIMIT.bytes() || kept.lines().count() == LIMIT.lines())
                            .isTrue();
                }
            }
        }
    }

    @Test
    void noStreamGivesMoreRepliesThanWereAskedForOrAnException() throws IOException {
        List<String> pieces = new ArrayList<>(DATA);
        for (String words : List.of("", "", "", "0", "1", "0 last", "send", "stale", "-1", "x", "9".repeat(200))) {
            pieces.add(TOKEN + words + "\n");
        }
        pieces.add(TOKEN);
        int answered = 0;
        for (int round = 0; round < 5000; round++) {
            ShellOutput output = expecting(2);
            deliver(output, text(pieces, 12), (TOKEN + "\n").repeat(random.nextInt(4)) + text(pieces, 2));
            output.end();
            int replies = 0;
            while (output.nextReply().isPresent()) replies++;
            assertThat(replies).isLessThanOrEqualTo(2);
            answered += replies;
        }
        assertThat(answered).isPositive();
    }

    /** The host's "shell" is a real one whose marks are spoilt on the way, where they tell the status 42. */
    @ParameterizedTest
    @ValueSource(strings = {"forty-two", "", "99999999999", "42 and more", "42 +-1"})
    void aGarbledMarkIsAnUnknownOutcome(String words) {
        Shell spoiler = Shell.script("sh | sed -uE {}", "s/(~[0-9a-f]{24})42 [+][0-9]+$/\\1" + words + "/");
        try (Connection connection = new ShellPool("here", new LocalLink(List.of("sh", "-c", spoiler.text())))) {
            assertFails(LOST, () -> connection.run(LOGIN, script("exit 42"))).contains("outcome unknown", "nonsense");
            assertThat(printed(connection, LOGIN, "echo sense")).isEqualTo("sense");
        }
    }

    @Test
    void aHugeBannerIsNotKept() throws IOException {
        ShellOutput output = new ShellOutput(TOKEN);
        for (int i = 0; i < 1000; i++) output.stdout().write(new byte[10_000]);
        output.stdout().write("ready".getBytes(ISO_8859_1));
        assertThat(output.unframedStdout()).endsWith("ready").hasSizeLessThan(200_000);
    }

    @Test
    void anAnswerThatCannotBeReadFailsItsTask() {
        try (Connection connection = new ShellPool("here", new LocalLink())) {
            LiveMachine machine = new LiveMachine(connection, LOGIN, Optional.empty());
            assertThatThrownBy(() -> machine.observe(new Count(Shell.of("echo", "secret"))))
                    .isInstanceOf(HostFailure.class)
                    .hasMessageContaining("Count is not in the form")
                    .hasMessageNotContaining("secret");
            assertThatThrownBy(() -> machine.observe(new Count(Shell.of("head", "-c", "70000000", "/dev/zero"))))
                    .isInstanceOf(HostFailure.class)
                    .hasMessageContaining("too long");
        }
    }

    private static ShellOutput expecting(int replies) throws IOException {
        ShellOutput output = new ShellOutput(TOKEN);
        output.stdout().write((TOKEN + "1\n").getBytes(ISO_8859_1));
        output.stderr().write((TOKEN + "\n").getBytes(ISO_8859_1));
        assertThat(output.nextReply()).isPresent();
        for (int i = 0; i < replies; i++) output.expect(LIMIT);
        return output;
    }

    private String text(List<String> pieces, int most) {
        StringBuilder text = new StringBuilder();
        for (int n = random.nextInt(most + 1); n > 0; n--) text.append(pieces.get(random.nextInt(pieces.size())));
        return text.toString();
    }

    /** In chunks of any size, and with the two streams in any order. */
    private void deliver(ShellOutput output, String stdout, String stderr) throws IOException {
        OutputStream[] sinks = {output.stdout(), output.stderr()};
        byte[][] bytes = {stdout.getBytes(ISO_8859_1), stderr.getBytes(ISO_8859_1)};
        int[] done = new int[2];
        while (done[0] < bytes[0].length || done[1] < bytes[1].length) {
            int i = random.nextInt(2);
            int length = Math.min(bytes[i].length - done[i], random.nextInt(9));
            sinks[i].write(bytes[i], done[i], length);
            done[i] += length;
        }
    }
}
