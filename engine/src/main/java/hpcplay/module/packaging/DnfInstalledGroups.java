package hpcplay.module.packaging;

import static java.util.stream.Collectors.toSet;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names and ids of the groups that dnf has installed, in lower case. */
record DnfInstalledGroups() implements Observation<Set<String>> {
    private static final Pattern GROUP = Pattern.compile("(?m)^   (.+) \\((\\S+)\\)");

    @Override
    public Shell script() {
        return Dnf.look(
                List.of("--setopt=*.skip_if_unavailable=1", "group", "list", "--installed", "--hidden", "--ids"));
    }

    @Override
    public Set<String> parse(Reply reply) {
        return GROUP.matcher(reply.stdout().toLowerCase(Locale.ROOT))
                .results()
                .flatMap(group -> Stream.of(group.group(1), group.group(2)))
                .collect(toSet());
    }
}
