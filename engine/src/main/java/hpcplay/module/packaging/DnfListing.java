package hpcplay.module.packaging;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The answer to the parameter {@code list}, in Ansible's fields. */
record DnfListing(List<String> words, boolean ofRepositories) implements Observation<List<Map<String, String>>> {
    private static final List<String> FIELDS = List.of("name", "epoch", "version", "release", "arch", "repo");
    private static final String FORMAT = "--queryformat=%{name} %{epoch} %{version} %{release} %{arch} %{repoid}";

    static List<Map<String, String>> of(String subject, Dnf dnf, Host host) {
        if (subject.matches("repos|repositories"))
            return host.observe(new DnfListing(dnf.words("--quiet", "repolist", "--enabled"), true));
        if (subject.startsWith("-")) throw new HostFailure("'list' cannot start with '-'");
        List<List<String>> queries = switch (subject) {
            case "installed", "available", "upgrades" -> List.of(List.of("--" + subject));
            case "updates" -> List.of(List.of("--upgrades"));
            default -> List.of(List.of("--installed", subject), List.of("--available", subject));
        };
        return queries.stream()
                .map(query -> Stream.concat(dnf.words("--quiet", "repoquery", FORMAT).stream(), query.stream()))
                .flatMap(words -> host.observe(new DnfListing(words.toList(), false)).stream())
                .toList();
    }

    @Override
    public Shell script() {
        return Dnf.look(words);
    }

    @Override
    public List<Map<String, String>> parse(Reply reply) {
        if (!reply.succeeded()) throw HostFailure.missing("dnf cannot list that: " + reply.complaint());
        return reply.stdout()
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("repo id"))
                .map(line -> List.of(line.split(" ", -1)))
                .filter(cells -> ofRepositories || cells.size() == FIELDS.size())
                .map(cells -> ofRepositories
                        ? new TreeMap<>(Map.of("repoid", cells.get(0), "state", "enabled"))
                        : entry(cells))
                .toList();
    }

    private static Map<String, String> entry(List<String> cells) {
        Map<String, String> entry = new TreeMap<>();
        for (int i = 0; i < FIELDS.size(); i++) entry.put(FIELDS.get(i), cells.get(i));
        String build = cells.get(2) + "-" + cells.get(3) + "." + cells.get(4);
        String envra = cells.get(1) + ":" + cells.get(0) + "-" + build;
        entry.put("envra", envra);
        // Despite its name, Ansible gives this the same order.
        entry.put("nevra", envra);
        entry.put("yumstate", cells.get(5).equals("@System") ? "installed" : "available");
        return entry;
    }
}
