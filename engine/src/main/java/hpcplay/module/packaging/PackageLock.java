package hpcplay.module.packaging;

import hpcplay.host.HostFailure;
import hpcplay.host.Wait;
import hpcplay.module.api.Context;
import hpcplay.module.api.Step;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One task's wait for other processes to let go of the package manager. */
record PackageLock(LockHolder question, long seconds, Context context) {
    /**
     * A task that has something to do waits first, and is then planned anew, because the holder may have done some of
     * its work. A dry run waits for nothing.
     */
    Step before(Supplier<Step> task) {
        try {
            Step step = task.get();
            if (step instanceof Step.Done || !isInTheWay()) return step;
        } catch (HostFailure failure) {
            // Packages look broken while another process is half way through them.
            if (!isInTheWay()) throw failure;
        }
        return await(Instant.now().plusSeconds(seconds), task);
    }

    private boolean isInTheWay() {
        return context.operator().waitFor(Duration.ZERO)
                && context.host().observe(question).isPresent();
    }

    private Step await(Instant deadline, Supplier<Step> task) {
        Optional<String> found = context.host().observe(question);
        if (found.isEmpty()) return task.get();
        String holder = found.get();
        long left =
                Math.max(0, Math.round(Duration.between(Instant.now(), deadline).toMillis() / 1000.0));
        String name = PythonText.str(context.templar().evaluate("inventory_hostname", context.origin()));
        context.operator().tell("%s: waiting up to %d s for %s".formatted(name, left, holder));
        Wait wait = new Wait(
                Shell.script("[ \"$(\n{}\n)\" != {} ]", question.script(), holder),
                Duration.ZERO,
                Duration.ofSeconds(1),
                Duration.ofSeconds(left),
                "waited %d s for %s; run again when it has ended, or raise 'lock_timeout'".formatted(seconds, holder));
        return new Step.Apply(List.of(wait), outcomes -> await(deadline, task));
    }
}
