package hpcplay.module.packaging;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Outcome;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.transport.Reply;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Installs, upgrades and removes packages, patterns and patches with zypper. */
public final class ZypperModule implements PackageBackEnd {
    private enum State {
        PRESENT,
        LATEST,
        ABSENT,
        DISTRIBUTION_UPGRADE
    }

    private static final Parameter<List<String>> NAME = Parameter.list("name", "The packages and .rpm files.")
            .aliases("pkg")
            .required();
    private static final Parameter<State> STATE = Parameter.choice(
                    "state",
                    Map.of(
                            "present",
                            State.PRESENT,
                            "installed",
                            State.PRESENT,
                            "latest",
                            State.LATEST,
                            "absent",
                            State.ABSENT,
                            "removed",
                            State.ABSENT,
                            "dist-upgrade",
                            State.DISTRIBUTION_UPGRADE),
                    "What they should be.")
            .orElse(State.PRESENT);
    private static final Parameter<Boolean> UPDATE_CACHE = Parameter.bool("update_cache", "First refresh the index.")
            .aliases("refresh")
            .orElse(false);
    private static final long USUAL_PATIENCE = 60;
    private static final Parameter<Long> LOCK_TIMEOUT = Parameter.integer(
            "lock_timeout", "Seconds to wait for another zypper or rpm; by default ZYPP_LOCK_TIMEOUT, or 60.");
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "zypper",
                    "Installs, upgrades and removes RPM packages with zypper.",
                    NAME,
                    STATE,
                    UPDATE_CACHE,
                    LOCK_TIMEOUT)
            .plus(Zypper.PARAMETERS);

    private static final Pattern STATUS = Pattern.compile(Zypper.STATUS + "(\\d+)");
    private static final Map<Integer, String> WARNINGS = Map.of(
            102, "zypper says that the host needs a reboot",
            106, "zypper skipped a repository that it could not refresh",
            107, "a package is installed, but its script failed; see /var/log/zypp/history");

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        long patience = arguments
                .find(LOCK_TIMEOUT)
                .or(() -> Optional.ofNullable(context.environment().get("ZYPP_LOCK_TIMEOUT"))
                        .flatMap(Values::asLong))
                .orElse(USUAL_PATIENCE);
        // To zypper, a negative time means for ever.
        PackageLock lock = new PackageLock(LockHolder.ZYPPER, patience < 0 ? Integer.MAX_VALUE : patience, context);
        return lock.before(() -> plan(arguments, context.host()));
    }

    private static Step plan(Arguments arguments, Host host) {
        Zypper zypper = new Zypper(arguments);
        List<RpmRequest> requests = RpmRequest.parseAll(arguments.get(NAME), host);
        if (requests.stream().anyMatch(request -> request.kind() == RpmRequest.Kind.GROUP))
            throw new HostFailure("zypper has no groups; give a pattern's name without '@', and 'type: pattern'");
        State state = arguments.get(STATE);
        RpmCourse course = new RpmCourse(zypper, host, requests);
        boolean everything =
                RpmRequest.meanEverything(requests, state == State.LATEST || state == State.DISTRIBUTION_UPGRADE);
        if (state == State.DISTRIBUTION_UPGRADE) {
            if (!everything) throw new HostFailure("state=dist-upgrade needs name '*'");
            course.add(transactions -> transactions.asForecast(zypper.distributionUpgrade()));
        } else if (everything) {
            course.add(transactions -> transactions.upgrade(List.of()));
        } else if (arguments.get(Zypper.TYPE) != Zypper.Type.PACKAGE) {
            for (RpmRequest request : requests) {
                course.add(transactions -> transactions.asForecast(
                        state == State.ABSENT
                                ? zypper.removal(Stream.of(request.toString()))
                                : zypper.install(List.of(request))));
            }
        } else if (state == State.ABSENT) {
            course.remove(requests, new RpmPresence(zypper, host)::byName);
        } else {
            course.install(requests);
            if (state == State.LATEST) course.upgrade(requests);
        }
        return course.start(arguments.get(UPDATE_CACHE), ZypperModule::conclusion);
    }

    private static Result conclusion(RpmCourse.Summary summary) {
        List<Reply> replies = summary.outcomes().stream()
                .flatMap(outcome ->
                        outcome instanceof Outcome.Applied applied ? Stream.of(applied.reply()) : Stream.empty())
                .toList();
        if (replies.size() < summary.outcomes().size())
            return summary.result().with("rc", 0).with("stdout", Value.UNKNOWN).with("stderr", Value.UNKNOWN);
        String stdout = replies.stream().map(Reply::stdout).collect(joining());
        Result result = summary.result()
                .with("rc", 0)
                .with("stdout", stdout)
                .with("stdout_lines", stdout.lines().toList())
                .with("stderr", "");
        for (Reply reply : replies) {
            Matcher said = STATUS.matcher(reply.stderr());
            int status = said.find() ? Integer.parseInt(said.group(1)) : 0;
            if (status != 0) result = result.with("rc", status);
            if (WARNINGS.containsKey(status)) result = result.directing(new Directive.Warn(WARNINGS.get(status)));
        }
        return result;
    }
}
