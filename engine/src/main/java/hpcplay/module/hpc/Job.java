package hpcplay.module.hpc;

import static java.util.stream.Collectors.joining;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import hpcplay.value.NodeSet;
import java.util.List;
import java.util.Set;

/**
 * A job that has not ended.
 *
 * @param nodes those that it has; none while it waits
 * @param requestedNodes those that it named with {@code --nodelist}
 */
record Job(String id, String user, List<String> partitions, List<String> nodes, List<String> requestedNodes) {
    record Queue() implements Observation<List<Job>> {
        @Override
        public Shell script() {
            return Shell.of("squeue", "--all", "--noheader", "--format=%A|%u|%P|%N|%n");
        }

        @Override
        public List<Job> parse(Reply reply) {
            if (!reply.succeeded()) throw HostFailure.missing("the controller does not answer: " + reply.complaint());
            return reply.stdout()
                    .lines()
                    .map(line -> line.split("\\|", -1))
                    .map(row -> new Job(row[0], row[1], names(row[2]), names(row[3]), names(row[4])))
                    .toList();
        }

        private static List<String> names(String folded) {
            return folded.isEmpty() || folded.equals("(null)") ? List.of() : NodeSet.unfold(folded);
        }
    }

    private static final int MOST_NAMED = 10;

    boolean runsOn(Set<String> some) {
        return nodes.stream().anyMatch(some::contains);
    }

    /** Such as "7 (ann), 9 (bob)". */
    static String named(List<Job> jobs) {
        String named = jobs.stream()
                .limit(MOST_NAMED)
                .map(job -> job.id() + " (" + job.user() + ")")
                .collect(joining(", "));
        return jobs.size() > MOST_NAMED ? named + " and " + (jobs.size() - MOST_NAMED) + " more" : named;
    }
}
