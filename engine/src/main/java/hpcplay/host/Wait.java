package hpcplay.host;

import hpcplay.transport.Shell;
import java.time.Duration;
import java.util.List;

/**
 * Waits, on the host, until a probe succeeds. It alters nothing. The reply holds what the probe printed.
 *
 * @param complaint the task's message if the time runs out
 */
public record Wait(Shell probe, Duration delay, Duration interval, Duration timeout, String complaint)
        implements Change {
    /** A probe that exits with this status can never succeed, and has said why. */
    public static final int HOPELESS = 99;

    /** Waits for nothing but the time to pass. */
    public static Wait of(Duration time) {
        return new Wait(Shell.of(":"), time, Duration.ZERO, time, "");
    }

    @Override
    public Shell script() {
        // /proc/uptime, in hundredths of a second, costs no fork and does not jump when the clock is set.
        return Shell.script(
                """
                now() { read -r now rest </proc/uptime; now=${now%.*}${now#*.}; }
                now; end=$((now + {} * 100))
                {}
                until ( {} ); do
                  [ $? != {} ] || exit 1
                  now; [ "$now" -lt "$end" ] || { printf %s {} >&2; exit 1; }
                  sleep {}
                done""",
                timeout.toSeconds(),
                delay.isZero() ? Shell.of(":") : Shell.of("sleep").arg(delay.toSeconds()),
                probe,
                HOPELESS,
                complaint,
                interval.toSeconds());
    }

    @Override
    public List<Difference> differences(Host host) {
        return List.of();
    }
}
