package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import hpcplay.host.Change;
import hpcplay.host.HostFailure;
import hpcplay.host.LiveMachine;
import hpcplay.host.Machine;
import hpcplay.host.Prediction;
import hpcplay.module.ModuleDriver;
import hpcplay.module.api.Result;
import hpcplay.transport.Account;
import hpcplay.transport.Connection;
import hpcplay.transport.Connections;
import hpcplay.transport.NoTerminal;
import hpcplay.transport.Reply;
import hpcplay.transport.Request;
import hpcplay.transport.Shell;
import hpcplay.transport.Target;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs file modules over the local connection, in a temporary folder that arguments and answers call ROOT. */
abstract class FileModuleFixture {
    private static final String ROOT = "ROOT";
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Connections connections = new Connections(new NoTerminal());
    private final Connection local = connections.to("localhost", new Target.Local());
    private Path root = Path.of("");
    private int roundTrips;

    @BeforeEach
    void enter(@TempDir Path folder) throws IOException {
        root = folder.toRealPath();
    }

    @AfterEach
    void disconnect() {
        connections.close();
    }

    Path root() {
        return root;
    }

    /** Its commands run under umask 022, whatever the build's is. */
    Machine live() {
        return live("022");
    }

    Machine live(String umask) {
        return new LiveMachine(
                new Counted(umask), Account.LOGIN, Optional.of(Instant.now().plus(PATIENCE)));
    }

    ModuleDriver.Run run(Machine machine, String module, String arguments) {
        return ModuleDriver.run(module, "{" + arguments.replace(ROOT, root.toString()) + "}", machine, root);
    }

    Result run(String module, String arguments) {
        return run(live(), module, arguments).result();
    }

    /** A dry run touches nothing and predicts the scripts that the real run uses. */
    Result changes(String module, String arguments) {
        String before = snapshot();
        ModuleDriver.Run predicted = run(new Prediction().over(live()), module, arguments);
        assertThat(snapshot()).as("after the dry run").isEqualTo(before);
        ModuleDriver.Run real = run(live(), module, arguments);
        assertThat(real.result().changed()).as("changed").isTrue();
        assertThat(scripts(predicted)).isEqualTo(scripts(real));
        assertThat(predicted.result().value()).isEqualTo(real.result().value());
        return real.result();
    }

    /** As {@link #changes}, and then a second run changes nothing and costs one round trip. */
    Result converges(String module, String arguments) {
        Result result = changes(module, arguments);
        assertThat(leavesAlone(module, arguments)).as("round trips").isEqualTo(1);
        return result;
    }

    /** Returns the number of round trips. */
    int leavesAlone(String module, String arguments) {
        roundTrips = 0;
        ModuleDriver.Run run = run(live(), module, arguments);
        assertThat(scripts(run)).isEmpty();
        assertThat(run.result().changed()).isFalse();
        return roundTrips;
    }

    /** The task fails and leaves all files as they were. */
    HostFailure fails(String module, String arguments) {
        String before = contents();
        HostFailure failure = catchThrowableOfType(HostFailure.class, () -> run(module, arguments));
        assertThat(failure).as("a failure").isNotNull();
        assertThat(contents()).isEqualTo(before);
        return failure;
    }

    /** Runs shell text in the folder, and returns what it prints. */
    String shell(String template, Object... parts) {
        Shell script = Shell.script("umask 022; cd {} && {\n{}\n}", root, Shell.script(template, parts));
        Reply reply = local.run(Account.LOGIN, Request.of(script));
        assertThat(reply.status()).as(reply.complaint()).isZero();
        return reply.stdout().replace(root.toString(), ROOT);
    }

    void write(String name, String text) {
        shell("mkdir -p \"$(dirname -- {})\" && printf %s {} >{}", name, text, name);
    }

    String read(String name) {
        return shell("cat -- {}", name);
    }

    /** One entry for each file below the folder: its name, kind, mode and a link's target. */
    List<String> tree(String folder) {
        return shell("find {} -mindepth 1 -printf '%P %y %m %l\\n' | LC_ALL=C sort", folder)
                .lines()
                .map(String::strip)
                .toList();
    }

    /** A result's field as text, such as {@code stat.mode}. */
    String field(Result result, String dotted) {
        Value value = result.value();
        for (String name : dotted.split("\\.", -1)) {
            value = value instanceof Value.Seq list
                    ? list.items().get(Integer.parseInt(name))
                    : ((Value.Dict) value).get(name).orElseThrow();
        }
        return PythonText.str(value).replace(root.toString(), ROOT);
    }

    String snapshot() {
        return contents() + shell("find . -printf '%p %i %T@ %C@\\n' | sort");
    }

    private String contents() {
        return shell("find . -printf '%p %y %m %U %G %l\\n' -type f -exec cksum {} + | sort", "{}");
    }

    private static List<Shell> scripts(ModuleDriver.Run run) {
        return run.changes().stream().map(Change::script).toList();
    }

    private final class Counted implements Connection {
        private final String umask;

        Counted(String umask) {
            this.umask = umask;
        }

        @Override
        public List<Reply> run(Account account, List<Request> requests) {
            roundTrips++;
            return local.run(account, requests.stream().map(this::inFolder).toList());
        }

        private Request inFolder(Request request) {
            Shell script = Shell.script("umask {}; export HOME={}; cd {}\n{}", umask, root, root, request.script());
            return new Request(script, request.stdin(), request.deadline());
        }

        @Override
        public void close() {}
    }
}
