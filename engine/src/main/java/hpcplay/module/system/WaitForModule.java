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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Waits for a port, a file or a time. The host does the waiting, in one request. */
public final class WaitForModule implements TaskModule {
    private enum State {
        STARTED,
        PRESENT,
        STOPPED,
        ABSENT,
        DRAINED
    }

    private static final Parameter<String> HOST = Parameter.text(
                    "host", "Whom the host should connect to; with drained, its own address, or 0.0.0.0 for any.")
            .orElse("127.0.0.1");
    private static final Parameter<Long> PORT = Parameters.between("port", "The TCP port.", 1, 65535);
    private static final Parameter<String> PATH = Parameter.text("path", "The file.");
    private static final Parameter<String> REGEX =
            Parameter.text("search_regex", "What the file must hold, or the port must send.");
    private static final Parameter<State> STATE = Parameter.choice(
                    "state", State.class, "Whether to wait for it to come, to go, or to have no connections.")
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
    private static final Parameter<List<String>> EXCLUDED = Parameter.list(
                    "exclude_hosts", "With drained, the hosts whose connections do not count.")
            .orElse(List.of());
    private static final Parameter<List<String>> ACTIVE = Parameter.list(
                    "active_connection_states", "With drained, the TCP states that count as a connection.")
            .orElse(Probes.TCP_STATES);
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
                    MESSAGE,
                    EXCLUDED,
                    ACTIVE)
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
            Result timed = result.with("elapsed", outcome.seconds());
            return Step.done(
                    outcome instanceof Outcome.Applied applied
                            ? withGroups(timed, regex, applied.reply().stdout())
                            : timed.with("match_groups", Value.UNKNOWN).with("match_groupdict", Value.UNKNOWN));
        });
    }

    private static Wait change(Arguments arguments, Host host) {
        Duration delay = Duration.ofSeconds(arguments.get(DELAY));
        Duration timeout = Duration.ofSeconds(arguments.get(TIMEOUT));
        Optional<HostPath> path = arguments.find(PATH).map(written -> HostPath.written(written, host));
        boolean drained = arguments.get(STATE) == State.DRAINED;
        if (drained && arguments.find(PORT).isEmpty()) throw new HostFailure("'state: drained' needs a 'port'");
        if (!drained && arguments.marked(EXCLUDED).isPresent())
            throw new HostFailure("'exclude_hosts' needs 'state: drained'");
        if (path.isEmpty() && arguments.find(PORT).isEmpty()) {
            if (arguments.find(REGEX).isPresent()) throw new HostFailure("'search_regex' needs a 'port' or a 'path'");
            return Wait.of(delay.plus(timeout));
        }
        return new Wait(
                probe(arguments, path),
                delay,
                Duration.ofSeconds(arguments.get(SLEEP)),
                timeout,
                arguments.find(MESSAGE).orElse("Timeout when waiting for " + awaited(arguments, path)));
    }

    private static Shell probe(Arguments arguments, Optional<HostPath> path) {
        String host = arguments.get(HOST);
        Optional<String> regex = arguments.find(REGEX);
        Shell there = path.map(file -> Probes.file(file, regex))
                .orElseGet(() -> Probes.port(host, arguments.get(PORT), arguments.get(CONNECT_TIMEOUT), regex));
        return switch (arguments.get(STATE)) {
            case STARTED, PRESENT -> there;
            case STOPPED, ABSENT -> Probes.opposite(there);
            case DRAINED -> Probes.drained(host, arguments.get(PORT), arguments.get(ACTIVE), arguments.get(EXCLUDED));
        };
    }

    /** Playbooks test for these words. */
    private static String awaited(Arguments arguments, Optional<HostPath> path) {
        String place = path.map(HostPath::toString).orElseGet(() -> arguments.get(HOST) + ":" + arguments.get(PORT));
        Optional<String> text = arguments.find(REGEX).map(pattern -> "search string " + pattern + " in " + place);
        return switch (arguments.get(STATE)) {
            case STARTED, PRESENT -> text.orElse(path.isPresent() ? "file " + place : place);
            case STOPPED, ABSENT -> text.orElse(place) + (path.isPresent() ? " to be absent." : " to stop.");
            case DRAINED -> place + " to drain";
        };
    }

    private static PythonRegex compile(String pattern) {
        try {
            return PythonRegex.compile(pattern, Pattern.MULTILINE);
        } catch (IllegalArgumentException e) {
            throw new HostFailure(String.valueOf(e.getMessage()));
        }
    }

    private static Result withGroups(Result result, Optional<PythonRegex> regex, String matchingLines) {
        List<Value> groups = new ArrayList<>();
        Map<String, Value> named = new LinkedHashMap<>();
        regex.ifPresent(pattern -> {
            Matcher match = pattern.matcher(matchingLines);
            if (!match.find()) return;
            for (int group = 1; group <= match.groupCount(); group++) groups.add(Values.from(match.group(group)));
            pattern.groupNames().forEach(name -> named.put(name, groups.get(pattern.groupNumber(name) - 1)));
        });
        return result.with("match_groups", groups).with("match_groupdict", named);
    }
}
