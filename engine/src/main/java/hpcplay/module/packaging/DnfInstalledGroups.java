package hpcplay.module.packaging;

import static java.util.stream.Collectors.toSet;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The names and ids of the groups that dnf has installed, in lower case. It tells them only while it has an index.
 *
 * @param options those of the task
 */
record DnfInstalledGroups(List<String> options) implements Observation<Set<String>> {
    private static final Pattern GROUP = Pattern.compile("(?m)^   (.+) \\((\\S+)\\)");

    @Override
    public Shell script() {
        // As options, these three would exclude each other.
        return Dnf.look(Stream.concat(options.stream(), Stream.of("group", "list", "installed", "hidden", "ids"))
                .toList());
    }

    @Override
    public Set<String> parse(Reply reply) {
        // Status 1 is for a missing index, repository or list of groups.
        if (reply.status() > 1) throw HostFailure.missing("dnf cannot list its groups: " + reply.complaint());
        return GROUP.matcher(reply.stdout().toLowerCase(Locale.ROOT))
                .results()
                .flatMap(group -> Stream.of(group.group(1), group.group(2)))
                .collect(toSet());
    }
}
