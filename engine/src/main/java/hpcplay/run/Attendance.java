package hpcplay.run;

import hpcplay.host.HostFailure;
import hpcplay.host.Lookout;
import hpcplay.module.api.Operator;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The operator, as one call of a module meets them. The deadline is that of the task's {@code timeout}. */
record Attendance(Services services, Lookout lookout, boolean dryRun, Optional<Instant> deadline) implements Operator {
    @Override
    public Optional<String> ask(String question, boolean echo) {
        // Hosts under the free strategy may come to ask at the same time.
        synchronized (services.prompt()) {
            Optional<String> answer =
                    echo ? services.prompt().ask(question) : services.prompt().askSecret(question);
            lookout.sweep();
            services.interruption().check();
            return answer;
        }
    }

    @Override
    public void tell(String text) {
        services.events().accept(new Event.Notice(text));
    }

    @Override
    public boolean waitFor(Duration time) {
        if (dryRun) return false;
        Optional<Duration> left =
                deadline.map(end -> Duration.between(Instant.now(), end)).filter(rest -> rest.compareTo(time) < 0);
        if (left.filter(Duration::isNegative).isEmpty()) services.interruption().pause(left.orElse(time));
        if (!time.isZero()) lookout.sweep();
        services.interruption().check();
        if (left.isPresent()) throw new HostFailure("the task's time limit passed while it waited");
        return true;
    }
}
