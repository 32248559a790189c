package hpcplay.module.system;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Outcome;
import hpcplay.host.Wait;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.template.PythonRegex;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Waits for a port, a file or a time. The host does the waiting, in one request. */
public final class WaitForModule implements TaskModule {
    private enum State {
        STARTED,
        PRESENT,
        STOPPED,
        ABSENT
    }

    private static final Parameter<String> HOST =
            Parameter.text("host", "Whom the host should connect to.").orElse("127.0.0.1");
    private static final Parameter<Long> PORT = Parameters.between("port", "The TCP port.", 1, 65535);
    private static final Parameter<String> PATH = Parameter.text("path", "The file.");
    private static final Parameter<String> REGEX =
            Parameter.text("search_regex", "What the file must hold, or the port must send.");
    private static final Parameter<State> STATE = Parameter.choice(
                    "state", State.class, "Whether to wait for it to come or to go.")
            .orElse(State.STARTED);
    private static final Parameter<Long> DELAY =
            Parameters.seconds("delay", "Seconds before the first look.").orElse(0L);
    private static final Parameter<Long> SLEEP =
            Parameters.seconds("sleep", "Seconds between looks.").orElse(1L);
    private static final Parameter<Long> TIMEOUT = Parameters.seconds(
                    "timeout", "Seconds until it fails; with no port or path, seconds to wait.")
            .orElse(300L);
    private static final Parameter<Long> CONNECT_TIMEOUT = Parameters.between(
                    "connect_timeout", "Seconds that one connection may take.", 1, Integer.MAX_VALUE)
            .orElse(5L);
    private static final Parameter<String> MESSAGE = Parameter.text("msg", "The message if the time runs out.");
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "wait_for",
                    "Waits for a port, a file or a time.",
                    HOST,
                    PORT,
                    PATH,
                    REGEX,
                    STATE,
                    DELAY,
                    SLEEP,
                    TIMEOUT,
                    CONNECT_TIMEOUT,
                    MESSAGE)
            .atMostOneOf(PORT, PATH);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Optional<PythonRegex> regex = arguments.find(REGEX).map(WaitForModule::compile);
        Result result = Result.ok()
                .with("state", arguments.get(STATE).name().toLowerCase(Locale.ROOT))
                .with("port", arguments.find(PORT).orElse(null))
                .with("path", arguments.find(PATH).orElse(null))
                .with("search_regex", arguments.find(REGEX).orElse(null));
        return new Step.Apply(List.of(change(arguments, context.host())), outcomes -> {
            Outcome outcome = outcomes.get(0);
            Value groups = outcome instanceof Outcome.Applied applied
                    ? groups(regex, applied.reply().stdout())
                    : Value.UNKNOWN;
            return Step.done(result.with("elapsed", outcome.seconds()).with("match_groups", groups));
        });
    }

    private static Wait change(Arguments arguments, Host host) {
        Duration delay = Duration.ofSeconds(arguments.get(DELAY));
        Duration timeout = Duration.ofSeconds(arguments.get(TIMEOUT));
        Optional<HostPath> path = arguments.find(PATH).map(written -> HostPath.written(written, host));
        Optional<String> regex = arguments.find(REGEX);
        if (path.isEmpty() && arguments.find(PORT).isEmpty()) {
            if (regex.isPresent()) throw new HostFailure("'search_regex' needs a 'port' or a 'path'");
            return Wait.of(delay.plus(timeout));
        }
        boolean gone = arguments.get(STATE) == State.STOPPED || arguments.get(STATE) == State.ABSENT;
        Shell probe = path.map(file -> Probes.file(file, regex))
                .orElseGet(() ->
                        Probes.port(arguments.get(HOST), arguments.get(PORT), arguments.get(CONNECT_TIMEOUT), regex));
        String subject =
                regex.map(pattern -> "search string " + pattern + " in ").orElse("")
                        + path.map(HostPath::toString).orElseGet(() -> arguments.get(HOST) + ":" + arguments.get(PORT));
        String complaint =
                arguments.find(MESSAGE).orElse("Timeout when waiting for " + subject + (gone ? " to go" : ""));
        return new Wait(
                gone ? Probes.opposite(probe) : probe,
                delay,
                Duration.ofSeconds(arguments.get(SLEEP)),
                timeout,
                complaint);
    }

    private static PythonRegex compile(String pattern) {
        try {
            return PythonRegex.compile(pattern, Pattern.MULTILINE);
        } catch (IllegalArgumentException e) {
            throw new HostFailure(String.valueOf(e.getMessage()));
        }
    }

    private static Value groups(Optional<PythonRegex> regex, String matchingLines) {
        return Values.from(regex.map(pattern -> pattern.matcher(matchingLines))
                .filter(Matcher::find)
                .map(match -> IntStream.rangeClosed(1, match.groupCount())
                        .mapToObj(group -> Values.from(match.group(group)))
                        .toList())
                .orElse(List.of()));
    }
}
