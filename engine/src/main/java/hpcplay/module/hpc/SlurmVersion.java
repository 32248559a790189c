package hpcplay.module.hpc;

import hpcplay.host.HostFailure;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A version such as 22.05.8. Its first two numbers are the release. */
public record SlurmVersion(int year, int month, int patch) {
    private static final Pattern NUMBERS = Pattern.compile("(?<![\\d.])(\\d\\d)\\.(\\d\\d?)\\.(\\d{1,3})");
    private static final List<String> RELEASES =
            List.of("20.02", "20.11", "21.08", "22.05", "23.02", "23.11", "24.05", "24.11", "25.05", "25.11", "26.05");

    /** The first version in the text. */
    public static Optional<SlurmVersion> find(String text) {
        Matcher numbers = NUMBERS.matcher(text);
        if (!numbers.find()) return Optional.empty();
        return Optional.of(new SlurmVersion(
                Integer.parseInt(numbers.group(1)),
                Integer.parseInt(numbers.group(2)),
                Integer.parseInt(numbers.group(3))));
    }

    public static SlurmVersion parse(String text) {
        return find(text).orElseThrow(() -> new HostFailure("'" + text + "' is not a Slurm version such as 24.11.5"));
    }

    public boolean atLeast(String release) {
        return release().compareTo(release) >= 0;
    }

    /** A controller talks to its own release and the two before it; from 24.11, three. */
    public boolean serves(SlurmVersion worker) {
        if (!atLeast(worker.release())) return false;
        long releasesAhead = RELEASES.stream()
                .filter(release -> atLeast(release) && !worker.atLeast(release))
                .count();
        return releasesAhead <= (atLeast("24.11") ? 3 : 2);
    }

    /** The releases to upgrade to next, on the way to one that is too far ahead. */
    List<String> steppingStonesTo(SlurmVersion goal) {
        List<SlurmVersion> reachable = RELEASES.stream()
                .filter(release -> !atLeast(release))
                .map(release -> parse(release + ".0"))
                .filter(next -> next.serves(this))
                .toList();
        List<SlurmVersion> enough = reachable.stream().filter(goal::serves).toList();
        return (enough.isEmpty() ? reachable.stream().skip(Math.max(0, reachable.size() - 1)) : enough.stream())
                .map(SlurmVersion::release)
                .toList();
    }

    public String release() {
        return "%02d.%02d".formatted(year, month);
    }

    @Override
    public String toString() {
        return release() + "." + patch;
    }
}
