package hpcplay.module.packaging;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/** The state of apt's lists of available packages. */
record AptIndex() implements Observation<AptIndex.State> {
    static final String FOLDER = "/var/lib/apt/lists";

    /**
     * @param lists a line for each list, which differs when the list does; empty after a refresh that is only predicted
     * @param refreshed when, in seconds since 1970
     * @param now the host's time
     */
    record State(Optional<List<String>> lists, long refreshed, long now) {
        boolean absent() {
            return lists.filter(List::isEmpty).isPresent();
        }

        boolean unknown() {
            return lists.isEmpty();
        }

        boolean olderThan(long seconds) {
            return absent() || now - refreshed >= seconds;
        }

        boolean mayDifferFrom(State earlier) {
            return unknown() || !lists.equals(earlier.lists);
        }

        State afterRefresh() {
            return new State(Optional.empty(), now, now);
        }
    }

    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        return Shell.script("""
                date +%s
                cd {} && LC_ALL=C stat -L -c '%Y %s %n' . ../periodic/update-success-stamp ./*_Packages* 2>/dev/null
                exit 0""", FOLDER);
    }

    @Override
    public State parse(Reply reply) {
        List<String> lines = reply.stdout().lines().toList();
        if (lines.isEmpty()) throw new HostFailure("cannot look at the package index: " + reply.complaint());
        long refreshed = lines.stream()
                .skip(1)
                .filter(line -> !line.contains("_Packages"))
                .mapToLong(line -> Long.parseLong(line.split(" ", 2)[0]))
                .max()
                .orElse(0);
        List<String> lists =
                lines.stream().filter(line -> line.contains("_Packages")).toList();
        return new State(Optional.of(lists), refreshed, Long.parseLong(lines.get(0)));
    }
}
