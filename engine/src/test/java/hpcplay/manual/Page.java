package hpcplay.manual;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.lab.Cluster;
import hpcplay.source.SourceFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file at the top of the checkout or in {@code docs}. */
record Page(Path file, String markdown) {
    record Block(String page, int line, String language, String text) {
        /** Output and sketches have no language, or {@code text}. */
        boolean isExample() {
            return !language.isEmpty() && !language.equals("text");
        }

        @Override
        public String toString() {
            return page + ":" + line + " (" + language + ")";
        }
    }

    private static final Pattern FENCED = Pattern.compile("(?ms)^( *)```(\\w*)\n(.*?)^ *```$");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");
    private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)\\)");

    static List<Page> all() {
        return Stream.of(Cluster.ROOT, Cluster.ROOT.resolve("docs"))
                .flatMap(folder -> SourceFiles.list(folder).stream())
                .filter(file -> file.toString().endsWith(".md"))
                .map(Page::read)
                .toList();
    }

    static Page read(Path file) {
        return new Page(file, SourceFiles.read(file));
    }

    static Page named(String name) {
        return all().stream()
                .filter(page -> page.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("the manual has no page " + name));
    }

    String name() {
        return file.getFileName().toString();
    }

    List<Block> blocks() {
        return FENCED.matcher(markdown)
                .results()
                .map(found -> new Block(
                        name(),
                        (int) markdown.substring(0, found.start() + 1).lines().count(),
                        found.group(2),
                        found.group(3).indent(-found.group(1).length())))
                .toList();
    }

    Block block(String text) {
        List<Block> found =
                blocks().stream().filter(block -> block.text().contains(text)).toList();
        assertThat(found).as("blocks of %s that contain '%s'", name(), text).hasSize(1);
        return found.get(0);
    }

    /** The targets of its links, less those that name a scheme. */
    List<String> relativeLinks() {
        return LINK.matcher(prose().replaceAll("`[^`\n]*`", ""))
                .results()
                .map(found -> found.group(1))
                .filter(target -> !target.matches("\\w+:.*"))
                .toList();
    }

    /** The headings as GitHub names them, which numbers a repeated one. */
    List<String> anchors() {
        Map<String, Integer> uses = new HashMap<>();
        return HEADING.matcher(prose())
                .results()
                .map(found -> LINK.matcher(found.group(1)).replaceAll("").toLowerCase(Locale.ROOT))
                .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'))
                .map(anchor -> {
                    int earlier = uses.merge(anchor, 1, Integer::sum) - 1;
                    return earlier == 0 ? anchor : anchor + "-" + earlier;
                })
                .toList();
    }

    private String prose() {
        return FENCED.matcher(markdown).replaceAll("");
    }
}
