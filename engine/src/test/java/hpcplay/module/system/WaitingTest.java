package hpcplay.module.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.cli.Project;
import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.module.CannedHost;
import hpcplay.module.LocalHost;
import hpcplay.module.Modules;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Operator;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.source.Documents;
import hpcplay.source.Yaml;
import hpcplay.template.Templar;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** pause and wait_for_connection, with an operator whose clock only notes what it is asked for. */
class WaitingTest {
    @TempDir
    Path folder;

    private final List<String> events = new ArrayList<>();
    private final Deque<String> refusals = new ArrayDeque<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            seconds: 0               | Pausing for 1 seconds, waits 1
            minutes: '2'             | Pausing for 120 seconds, waits 120
            seconds: 2.9, prompt: Hm | Pausing for 2 seconds: Hm, waits 2
            prompt: "Go\\e[2J on"    | asks Go [2J on:
            """)
    void pauses(String arguments, String expected) {
        assertThat(run("pause", arguments).changed()).isFalse();
        assertThat(String.join(", ", events)).isEqualTo(expected);
    }

    @Test
    void anUnseenAnswerIsASecret() {
        assertThat(run("pause", "prompt: Name").get("user_input")).contains(Value.of("typed"));
        assertThat(run("pause", "echo: false").get("user_input")).contains(Values.secret(Value.of("typed")));
    }

    @Test
    void aPauseIsOneForAllHostsNeedsNoneAndDoesNotWaitForNobody() {
        Project.Ran ran = new Project(folder).play("""
                - hosts: n1,n2
                  gather_facts: false
                  tasks:
                    - {pause: {prompt: Go on}, register: answer, vars: {ansible_connection: ssh, ansible_port: x}}
                    - assert: {that: answer.user_input == ''}
                """).exited(0);
        assertThat(ran.err()).containsOnlyOnce("no terminal");
        assertThat(List.of(ran.recap("n1"), ran.recap("n2")))
                .satisfiesExactly(
                        first -> assertThat(first).contains("ok=2"),
                        second -> assertThat(second).contains("ok=1"));
    }

    @Test
    void aDryRunWaitsForNeither() {
        String tasks = "- pause: {minutes: 600}\n- wait_for_connection: {delay: 36000}";
        assertThat(new Project(folder).tasks(tasks, "--dry-run").exited(0).recap("n1"))
                .isEqualTo("ok=1 skipped=1");
    }

    @Test
    void theTasksTimeLimitEndsAPause() {
        assertThat(new Project(folder)
                        .tasks("- {pause: {minutes: 600}, timeout: 1}")
                        .exited(2)
                        .out())
                .contains("Pausing for 36000 seconds", "time limit passed");
    }

    @Test
    void refusesATimeThatIsNoNumber() {
        assertThatThrownBy(() -> run("pause", "seconds: soon")).hasMessageContaining("'seconds' must be a number");
        assertThatThrownBy(() -> run("wait_for_connection", "sleep: -1")).hasMessageContaining("from 0 to");
    }

    @Test
    void logsInUntilTheHostLetsIt() {
        refusals.addAll(List.of("no route", "booting"));
        assertThat(run("wait_for_connection", "delay: 30, sleep: 5").failed()).isFalse();
        assertThat(events).containsExactly("waits 30", "logs in", "waits 5", "logs in", "waits 5", "logs in");
    }

    @Test
    void failsWithTheLastReason() {
        refusals.add("no route");
        assertThat(LocalHost.fields(run("wait_for_connection", "timeout: 0")))
                .containsEntry("failed", "True")
                .containsEntry("msg", "timed out waiting for the connection: no route")
                .containsKey("elapsed");
    }

    private Result run(String name, String arguments) {
        TaskModule module = new Modules().get(name);
        Value.Dict written = (Value.Dict) Yaml.parseData("{" + arguments + "}", "arguments");
        return ((Step.Done) module.plan(new Arguments(module.spec(), written.fields()), new Scene())).result();
    }

    private final class Scene implements Context, Operator, Host {
        @Override
        public Optional<String> ask(String question, boolean echo) {
            events.add("asks " + question);
            return Optional.of("typed");
        }

        @Override
        public void tell(String text) {
            events.add(text);
        }

        @Override
        public boolean waitFor(Duration time) {
            if (!time.isZero()) events.add("waits " + time.toSeconds());
            return true;
        }

        @Override
        public <T> T observe(Observation<T> login) {
            events.add("logs in");
            return login.parse(refusals.isEmpty() ? CannedHost.reply(0, "") : CannedHost.reply(1, refusals.remove()));
        }

        @Override
        public Operator operator() {
            return this;
        }

        @Override
        public Host host() {
            return this;
        }

        @Override
        public Path source(String subfolder, String name) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Templar templar() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Documents documents() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Origin origin() {
            return Origin.of("test");
        }
    }
}
