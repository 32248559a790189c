package hpcplay.module.settings;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The alternatives of one name.
 *
 * @param link the generic link, which RedHat's program does not tell
 */
record LinkGroup(Optional<String> link, boolean manual, Optional<String> current, List<LinkGroup.Choice> choices) {
    static final LinkGroup NONE = new LinkGroup(Optional.empty(), false, Optional.empty(), List.of());

    private static final Pattern MANUAL = Pattern.compile("\\S+ - (?:status is )?manual.*");
    private static final Pattern CURRENT = Pattern.compile("\\s+link currently points to (.*)");
    private static final Pattern LINK = Pattern.compile("\\s+link \\S+ is (.*)");
    private static final Pattern FOLLOWER_LINK = Pattern.compile("\\s+(?:slave|follower) (\\S+) is (.*)");
    private static final Pattern CHOICE = Pattern.compile("(/.*) - (?:family (\\S+) )?priority (-?\\d+)");
    private static final Pattern FOLLOWER = Pattern.compile("\\s+(?:slave|follower) (\\S+): (/.*)");

    /** A link that changes along with the group's own. */
    record Follower(String name, Optional<String> link, String path) {
        boolean satisfies(Follower wanted) {
            return name.equals(wanted.name) && path.equals(wanted.path) && (link.isEmpty() || link.equals(wanted.link));
        }
    }

    record Choice(String path, long priority, Optional<String> family, List<Follower> followers) {
        boolean hasExactly(List<Follower> wanted) {
            return followers.size() == wanted.size()
                    && followers.stream().allMatch(held -> wanted.stream().anyMatch(held::satisfies));
        }
    }

    /** Reads the output of --display, which Debian's and RedHat's programs both have. */
    record Display(String name) implements Observation<LinkGroup> {
        @Override
        public Shell script() {
            return Tools.run("update-alternatives", "--display", name);
        }

        @Override
        public LinkGroup parse(Reply reply) {
            if (reply.lacksProgram()) {
                throw Tools.missing("update-alternatives", "the package of that name, or chkconfig");
            }
            return reply.succeeded() ? of(reply.stdout()) : NONE;
        }
    }

    Optional<Choice> choice(String path) {
        return choices.stream().filter(choice -> choice.path().equals(path)).findFirst();
    }

    LinkGroup with(Choice choice, String newLink) {
        List<Choice> more = new ArrayList<>(others(choice.path()));
        more.add(choice);
        LinkGroup grown = new LinkGroup(Optional.of(newLink), manual, current, more);
        return manual ? grown : grown.automatic();
    }

    LinkGroup without(String path) {
        if (others(path).isEmpty()) return NONE;
        LinkGroup rest = new LinkGroup(link, manual, current, others(path));
        return current.equals(Optional.of(path)) ? rest.automatic() : rest;
    }

    LinkGroup selecting(String path) {
        return new LinkGroup(link, true, Optional.of(path), choices);
    }

    /** Among equals, the present one stays. */
    LinkGroup automatic() {
        Optional<String> best = choices.stream()
                .max(Comparator.comparingLong(Choice::priority)
                        .thenComparing(choice -> current.equals(Optional.of(choice.path()))))
                .map(Choice::path);
        return new LinkGroup(link, false, best, choices);
    }

    private List<Choice> others(String path) {
        return choices.stream().filter(choice -> !choice.path().equals(path)).toList();
    }

    private static LinkGroup of(String display) {
        Map<String, String> links = new TreeMap<>();
        matches(FOLLOWER_LINK, display).forEach(line -> links.put(line.group(1), line.group(2)));
        List<Choice> choices = new ArrayList<>();
        for (String section : display.split("\n(?=/)", -1)) {
            List<Follower> followers = matches(FOLLOWER, section)
                    .map(line ->
                            new Follower(line.group(1), Optional.ofNullable(links.get(line.group(1))), line.group(2)))
                    .toList();
            matches(CHOICE, section)
                    .forEach(line -> choices.add(new Choice(
                            line.group(1),
                            Long.parseLong(line.group(3)),
                            Optional.ofNullable(line.group(2)),
                            followers)));
        }
        return new LinkGroup(
                matches(LINK, display).map(line -> line.group(1)).findFirst(),
                matches(MANUAL, display).findAny().isPresent(),
                matches(CURRENT, display).map(line -> line.group(1)).findFirst(),
                choices);
    }

    private static Stream<Matcher> matches(Pattern pattern, String text) {
        return text.lines().map(pattern::matcher).filter(Matcher::matches);
    }
}
