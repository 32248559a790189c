package hpcplay.transport;

import static hpcplay.transport.Account.LOGIN;
import static hpcplay.transport.Requests.assertFails;
import static hpcplay.transport.Requests.awaitDeath;
import static hpcplay.transport.Requests.fed;
import static hpcplay.transport.Requests.printed;
import static hpcplay.transport.Requests.script;
import static hpcplay.transport.Requests.within;
import static hpcplay.transport.TransportException.Kind.LOST;
import static hpcplay.transport.TransportException.Kind.TIMED_OUT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import hpcplay.lab.Tools;
import hpcplay.value.LosslessText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The shell protocol, against each shell that hosts have as /bin/sh. */
@ParameterizedClass
@ValueSource(strings = {"dash", "bash --posix", "busybox sh"})
@Timeout(120)
final class ProtocolTest {
    private static final int STREAMED = 300_000;
    private static final List<String> PIECES = List.of(
            "'", "\"", "\\", "$", "`", "$(id)", "\n", "\r", "\t", " ", "*", "?", "[a]", "~", "#", "!", ";", "&", "|",
            "<", "(", "{}", "{a,b}", "=", "-", "%s", "a", "é", "😀", "\001", "\177", "\uDC81", "\uDC88", "\uDCFF");

    private final String shell;
    private final Random random = new Random(20);

    @TempDir
    Path folder;

    private Connection connection;

    ProtocolTest(String shell) {
        this.shell = shell;
    }

    @BeforeEach
    void start(@TempDir Path tools) {
        assumeTrue(Tools.has(shell.split(" ", 2)[0]));
        // BusyBox's head reads more than it is asked for, and GNU's does not.
        Shell applets = Shell.script("for tool in head cat; do cp \"$(command -v busybox)\" {}/$tool; done", tools);
        Shell start = Shell.script(
                "{}; PATH={}:/usr/bin:/bin exec {}",
                shell.startsWith("busybox") ? applets : Shell.of(":"),
                tools,
                List.of(shell.split(" ")));
        connection = new ShellPool("here", new LocalLink(List.of("/bin/sh", "-c", start.text())));
    }

    @AfterEach
    void close() {
        if (connection != null) connection.close();
    }

    @Test
    void anyWordSurvivesQuoting() {
        List<String> words = Stream.generate(this::randomWord).limit(400).toList();
        List<Reply> replies = connection.run(
                LOGIN,
                words.stream()
                        .map(word -> Request.of(Shell.of("printf", "<%s>", word)))
                        .toList());
        for (int i = 0; i < words.size(); i++) {
            assertThat(replies.get(i).stdoutBytes()).isEqualTo(LosslessText.encode("<" + words.get(i) + ">"));
        }
    }

    @Test
    void anyWordsSurviveInListsAssignmentsAndScriptsWithinScripts() {
        List<Request> requests = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 150; i++) {
            List<String> words =
                    Stream.generate(this::randomWord).limit(random.nextInt(5)).toList();
            String value = randomWord();
            Shell script = Shell.script(
                    "value={}; export {}; printf '<%s>' \"$value\" \"$NAME\" {}", value, "NAME=" + value, words);
            for (int depth = random.nextInt(4); depth > 0; depth--) script = Shell.of("eval", script.text());
            requests.add(Request.of(script));
            expected.add(Stream.concat(Stream.of(value, value), words.stream()).collect(joining("><", "<", ">")));
        }
        assertThat(connection.run(LOGIN, requests))
                .extracting(Reply::stdoutBytes)
                .containsExactlyElementsOf(
                        expected.stream().map(LosslessText::encode).toList());
    }

    @Test
    void anyBytesComeBackOnTheirOwnStreamWithTheirOwnStatus() {
        List<byte[]> payloads = new ArrayList<>(List.of("-v".getBytes(UTF_8), "~".getBytes(UTF_8), new byte[0]));
        for (int size : new int[] {Batch.INLINE_LIMIT, Batch.INLINE_LIMIT + 1, STREAMED, 1 << 16}) {
            payloads.add(randomBytes(size));
        }
        for (int i = 0; i < 60; i++) payloads.add(randomBytes(random.nextInt(600)));
        List<Request> requests = new ArrayList<>();
        for (int i = 0; i < payloads.size(); i++) {
            requests.add(fed(script("cat >&{}; exit {}", 1 + i % 2, i), payloads.get(i)));
        }
        List<Reply> replies = connection.run(LOGIN, requests);
        for (int i = 0; i < payloads.size(); i++) {
            Reply reply = replies.get(i);
            assertThat(reply.status()).isEqualTo(i);
            assertThat(reply.stdoutBytes()).isEqualTo(i % 2 == 0 ? payloads.get(i) : new byte[0]);
            assertThat(LosslessText.encode(reply.stderr())).isEqualTo(i % 2 == 1 ? payloads.get(i) : new byte[0]);
        }
    }

    @Test
    void anUnreadPayloadIsNeverRunAsCommands() {
        for (int lines : new int[] {100, 50_000}) {
            byte[] payload = "echo run\n".repeat(lines).getBytes(UTF_8);
            List<Reply> replies = connection.run(
                    LOGIN, List.of(fed(script("exit 3"), payload), fed(script("head -c 4"), payload), script("cat")));
            assertThat(replies).extracting(Reply::status).containsExactly(3, 0, 0);
            assertThat(replies).extracting(Reply::stdout).containsExactly("", "echo", "");
            assertThat(replies).extracting(Reply::stderr).containsOnly("");
        }
    }

    @Test
    void requestsShareOneShellAndNoState() {
        String before = printed(connection, LOGIN, "echo $$ $PWD $(umask) ${x-unset} $#");
        List<Reply> replies = connection.run(
                LOGIN,
                List.of(script("cd /; x=1; umask 777; exec >&-; exit 7"), script("if ("), script(""), script("-x")));
        assertThat(replies).extracting(Reply::status).containsExactly(7, 2, 0, 127);
        assertThat(printed(connection, LOGIN, "echo $$ $PWD $(umask) ${x-unset} $#"))
                .isEqualTo(before)
                .contains(Path.of("").toAbsolutePath().toString());
    }

    @Test
    void ourOwnNamesAndDescriptorsAreHidden() {
        Request look = script("set | grep '^hpcplay_'; command -v hpcplay_end; ls /proc/self/fd");
        for (Request request : List.of(look, fed(look, new byte[1]), fed(look, new byte[STREAMED]))) {
            assertThat(connection.run(LOGIN, request).stdout()).isEqualTo("0\n1\n2\n3\n");
        }
    }

    @Test
    void sbinIsOnThePath() {
        assertThat(printed(connection, LOGIN, "printenv PATH").split(":")).contains("/usr/sbin", "/sbin");
    }

    @Test
    void aKilledScriptDoesNotShowItsPayload() {
        Request suicide = script("read -r pid rest </proc/self/stat; kill -KILL $pid");
        Reply reply = connection.run(LOGIN, fed(suicide, "secret".getBytes(UTF_8)));
        assertThat(reply.status()).isEqualTo(137);
        assertThat(reply.stderr()).isEmpty();
    }

    @Test
    void outputPastTheLimitIsCut() {
        List<Reply> replies = connection.run(
                LOGIN, List.of(script("head -c {} /dev/zero", OutputLimit.LARGEST.bytes() + 1), script("echo next")));
        assertThat(replies.get(0).stdoutBytes().length).isEqualTo(OutputLimit.LARGEST.bytes());
        assertThat(replies).extracting(Reply::cut).containsExactly(true, false);
        assertThat(replies.get(1).stdout()).isEqualTo("next\n");
    }

    @Test
    void aBackgroundProcessCannotWriteIntoLaterReplies() {
        String chatter = "until [ -e go ]; do sleep 0.05; done; trap '' PIPE; echo noise; echo noise >&2; : >done";
        List<Reply> replies = connection.run(
                LOGIN,
                List.of(
                        script("cd {}; sh -c {}; echo started", folder, "(" + chatter + ") &"),
                        script("cd {}; : >go; until [ -e done ]; do sleep 0.05; done; echo once >>log", folder),
                        fed(script("cat {}/log", folder), new byte[STREAMED])));
        assertThat(replies).extracting(Reply::stdout).containsExactly("started\n", "", "once\n");
        assertThat(replies).extracting(Reply::stderr).containsOnly("");
    }

    @Test
    void aDeadlineKillsTheCommandAndWhatWasQueuedBehindIt() throws IOException {
        String earlier = printed(connection, LOGIN, "sleep 100 >/dev/null 2>&1 & echo $!");
        Request slow = script("sh -c {}; touch {}/after", "echo $$ >" + folder + "/pid; exec sleep 100", folder);
        // The batch is larger than a pipe, so the deadline finds us still writing.
        List<Request> batch = List.of(
                within(Duration.ofSeconds(2), slow), script("touch {}/after # {}", folder, "x".repeat(STREAMED)));
        assertFails(TIMED_OUT, () -> connection.run(LOGIN, batch)).contains("here", "was killed");
        awaitDeath(connection, LOGIN, Files.readString(folder.resolve("pid")).strip());
        assertThat(folder.resolve("after")).doesNotExist();
        assertThat(connection.run(LOGIN, script("kill {}", earlier)).status()).isZero();
    }

    @Test
    void aDeadlineThatHasPassedRunsNothing() {
        Request late = within(Duration.ofSeconds(-1), script("touch {}/ran", folder));
        assertFails(TIMED_OUT, () -> connection.run(LOGIN, late));
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void aScriptNeverTakesPartOfAPayloadForTheWhole() {
        for (int size : new int[] {10, STREAMED}) {
            for (int actual : new int[] {size - 1, size + 1}) {
                String processId = printed(connection, LOGIN, "echo $$");
                Request request = fed(
                        script("cat >/dev/null; touch {}/whole", folder),
                        size,
                        () -> new ByteArrayInputStream(new byte[actual]));
                assertThatThrownBy(() -> connection.run(LOGIN, request))
                        .isInstanceOf(UncheckedIOException.class)
                        .hasMessageContaining("changed size");
                connection.close();
                awaitDeath(connection, LOGIN, processId);
                assertThat(folder.resolve("whole")).doesNotExist();
            }
        }
    }

    @Test
    void aLostShellIsReportedAndReplaced() {
        assertFails(LOST, () -> connection.run(LOGIN, script("kill -KILL $$"))).contains("here");
        assertThat(printed(connection, LOGIN, "echo back")).isEqualTo("back");
    }

    @Test
    void threadsDoNotWaitForEachOther() {
        printed(connection, LOGIN, "mkfifo {}/meeting", folder);
        CompletableFuture<String> reader = CompletableFuture.supplyAsync(
                () -> printed(connection, LOGIN, "cat {}/meeting", folder), Background::run);
        printed(connection, LOGIN, "echo hello >{}/meeting", folder);
        assertThat(reader.join()).isEqualTo("hello");
    }

    @Test
    void becomingOneselfNeedsNoSudo() {
        Account self = new Account.Sudo(System.getProperty("user.name"), Optional.empty(), List.of());
        assertThat(printed(connection, self, "echo $$")).isEqualTo(printed(connection, LOGIN, "echo $$"));
    }

    private String randomWord() {
        StringBuilder word = new StringBuilder();
        for (int n = random.nextInt(8); n > 0; n--) word.append(PIECES.get(random.nextInt(PIECES.size())));
        return word.toString();
    }

    private byte[] randomBytes(int size) {
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        return bytes;
    }
}
