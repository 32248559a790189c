package hpcplay.module.system;

import hpcplay.host.NewLogin;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Waits until a host takes a new login and runs a command. */
public final class WaitForConnectionModule implements TaskModule {
    private static final Parameter<Long> DELAY =
            Parameters.seconds("delay", "Seconds before the first attempt.").orElse(0L);
    private static final Parameter<Long> SLEEP =
            Parameters.seconds("sleep", "Seconds between attempts.").orElse(1L);
    private static final Parameter<Long> TIMEOUT = Parameters.seconds(
                    "timeout", "Seconds after the delay until it fails.")
            .orElse(600L);
    private static final Parameter<Long> CONNECT_TIMEOUT = Parameters.seconds(
            "connect_timeout", "Has no effect, as in Ansible over SSH: the connection's own time limit applies.");
    private static final ModuleSpec SPEC = ModuleSpec.of(
            "wait_for_connection", "Waits until a host can be logged in to.", DELAY, SLEEP, TIMEOUT, CONNECT_TIMEOUT);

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
        Instant start = Instant.now();
        if (!context.operator().waitFor(Duration.ofSeconds(arguments.get(DELAY)))) {
            return Step.done(Result.ok()
                    .with("skipped", true)
                    .with("msg", "a dry run does not wait")
                    .with("elapsed", Value.UNKNOWN));
        }
        Result result = obstacle(arguments, context)
                .map(problem -> Result.failure("timed out waiting for the connection: " + problem))
                .orElse(Result.ok());
        return Step.done(
                result.with("elapsed", Duration.between(start, Instant.now()).toSeconds()));
    }

    /** Why the last attempt failed, if none succeeded in time. */
    private static Optional<String> obstacle(Arguments arguments, Context context) {
        Instant end = Instant.now().plusSeconds(arguments.get(TIMEOUT));
        while (true) {
            Optional<String> problem = context.host().observe(new NewLogin(false));
            if (problem.isEmpty() || !Instant.now().isBefore(end)) return problem;
            context.operator().waitFor(Duration.ofSeconds(arguments.get(SLEEP)));
        }
    }
}
