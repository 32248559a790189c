package hpcplay.module.packaging;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Difference;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What dnf would do with these arguments, read from the table that it shows before it asks. */
record DnfSimulation(List<String> arguments) implements Observation<RpmForecast> {
    private static final Pattern SECTION = Pattern.compile("(?m)^([A-Z][\\w /]+):\\n((?: .*\\n)+)");
    // A cell that is too wide ends its line, and the row goes on in the next.
    private static final Pattern ROW = Pattern.compile("(?m)^ (\\S+)\\s+(\\S+)\\s+(\\S+)\\s");
    private static final Pattern OBSOLETED = Pattern.compile("(?m)^ +replacing +(\\S+)\\.(\\w+) (\\S+)$");
    private static final Pattern OTHER_ROW = Pattern.compile("(?m)^ (\\S.*(?:\\n  .*)*)");

    @Override
    public Shell script() {
        return Dnf.look(arguments);
    }

    @Override
    public RpmForecast parse(Reply reply) {
        String said = reply.stdout() + reply.stderr();
        boolean partial = said.contains("but no cache for") || said.contains("Ignoring repositories");
        if (!reply.succeeded() && !reply.stderr().contains("Operation aborted."))
            return RpmForecast.nothing(Optional.of(refusal(reply)), partial);
        List<RpmPackage> added = new ArrayList<>();
        List<RpmPackage> replacing = new ArrayList<>();
        List<RpmPackage> removed = new ArrayList<>(packages(OBSOLETED, reply.stdout()));
        List<Difference.Note> others = new ArrayList<>();
        for (MatchResult section : SECTION.matcher(reply.stdout()).results().toList()) {
            String rows = section.group(2);
            switch (section.group(1)) {
                case "Installing",
                        "Installing group/module packages",
                        "Installing group packages",
                        "Installing dependencies",
                        "Installing weak dependencies" -> added.addAll(packages(ROW, rows));
                case "Upgrading", "Downgrading", "Reinstalling" -> replacing.addAll(packages(ROW, rows));
                case "Removing", "Removing dependent packages", "Removing unused dependencies" ->
                    removed.addAll(packages(ROW, rows));
                default -> others.addAll(others(section.group(1).toLowerCase(Locale.ROOT), rows));
            }
        }
        return new RpmForecast(added, replacing, removed, others, Optional.empty(), partial);
    }

    private static List<RpmPackage> packages(Pattern row, String text) {
        return row.matcher(text)
                .results()
                .map(cells -> RpmPackage.of(cells.group(1), cells.group(3), cells.group(2)))
                .toList();
    }

    /** dnf lists a group as upgraded even if nothing in it is new. */
    private static List<Difference.Note> others(String heading, String rows) {
        if (!heading.matches("(installing|removing|enabling|disabling|switching|resetting) .*(group|module).*"))
            return List.of();
        return OTHER_ROW
                .matcher(rows)
                .results()
                .map(row -> row.group(1).strip().replaceAll("\\s+", " "))
                .map(row -> new Difference.Note(
                        "package @" + (heading.endsWith("streams") ? row.replaceFirst(" ", ":") : row), heading))
                .toList();
    }

    private static String refusal(Reply reply) {
        return Stream.concat(reply.stdout().lines(), reply.stderr().lines())
                .filter(line ->
                        !line.isBlank() && !line.startsWith("Last metadata") && !line.contains("plugin pattern"))
                .collect(joining("\n", "dnf cannot do it: ", ""));
    }
}
