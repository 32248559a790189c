package hpcplay.module.packaging;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Difference;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What zypper would do with these arguments, which have "--" before their operands. */
record ZypperSimulation(List<String> arguments) implements Observation<RpmForecast> {
    static final String NO_REPOSITORIES = "--disable-repositories";
    static final String IMPORT_KEYS = "--gpg-auto-import-keys";

    private static final int NOT_FOUND = 104;
    private static final String LEFT_OUT = "<no-index/>";
    private static final Pattern SECTION = Pattern.compile("(?s)<to-([a-z-]+)>(.*?)</to-\\1>");
    private static final Pattern SOLVABLE = Pattern.compile("<solvable ([^>]*)>");
    private static final Pattern COMPLAINT =
            Pattern.compile("(?s)<message type=\"error\">(.*?)</message>|<description>(Problem.*?)</description>");

    // zypper fetches an index that it lacks even if told not to refresh, so it is shown only the repositories that have
    // one.
    private static final String SCRIPT = """
            export LC_ALL=C.UTF-8 ZYPP_LOGFILE=/dev/null ZYPP_LOCK_TIMEOUT=60
            known=$(mktemp -d) || exit
            trap 'rm -rf "$known"' EXIT
            for file in {}/*.repo; do
              [ -e "$file" ] || continue
              awk -v known="$known/${file##*/}" '
                /^\\[/ { alias = substr($0, 2, index($0, "]") - 2); gsub("/", "_", alias)
                  index_file = "/var/cache/zypp/solv/" alias "/cookie"; has = (getline line <index_file) > 0; on[alias] = !has }
                /^enabled *= *(0|no|false|off)/ { on[alias] = 0 }
                has { print >known }
                END { for (alias in on) if (on[alias]) print "<no-index/>" }' "$file"
            done
            zypper --non-interactive --xmlout --no-refresh --reposd-dir "$known" {}""";

    @Override
    public Shell script() {
        List<String> words = new ArrayList<>(arguments);
        words.add(words.lastIndexOf("--"), "--dry-run");
        words.remove(IMPORT_KEYS);
        return PrivateUrls.fetchedFor(words, true, given -> Shell.script(SCRIPT, Zypper.REPOSITORIES, given));
    }

    @Override
    public RpmForecast parse(Reply reply) {
        boolean partial = reply.stdout().contains(LEFT_OUT);
        boolean notInstalled = reply.status() == NOT_FOUND && arguments.contains("remove");
        if (!notInstalled && !Set.of(0, 100, 101, 102, 103, 106).contains(reply.status()))
            return RpmForecast.nothing(Optional.of(refusal(reply)), partial);
        List<RpmPackage> added = new ArrayList<>();
        List<RpmPackage> replacing = new ArrayList<>();
        List<RpmPackage> removed = new ArrayList<>();
        List<Difference.Note> others = new ArrayList<>();
        for (MatchResult section : SECTION.matcher(reply.stdout()).results().toList()) {
            String action = section.group(1);
            List<RpmPackage> packages =
                    action.equals("install") ? added : action.equals("remove") ? removed : replacing;
            SOLVABLE.matcher(section.group(2))
                    .results()
                    .map(found -> found.group(1))
                    .forEach(solvable -> {
                        String name = attribute(solvable, "name");
                        String type = attribute(solvable, "(?:type|kind)");
                        if (type.equals("package"))
                            packages.add(
                                    RpmPackage.of(name, attribute(solvable, "edition"), attribute(solvable, "arch")));
                        else others.add(new Difference.Note("package " + type + ":" + name, action));
                    });
        }
        return new RpmForecast(added, replacing, removed, others, Optional.empty(), partial);
    }

    private static String attribute(String element, String name) {
        Matcher value = Pattern.compile("(?:^| )" + name + "=\"([^\"]*)\"").matcher(element);
        return value.find() ? unescaped(value.group(1)) : "";
    }

    private static String refusal(Reply reply) {
        String said = COMPLAINT
                .matcher(reply.stdout())
                .results()
                .map(found ->
                        unescaped(found.group(found.group(1) == null ? 2 : 1)).strip())
                .collect(joining("\n"));
        return "zypper cannot do it: " + (said.isEmpty() ? reply.complaint() : said);
    }

    private static String unescaped(String xml) {
        return xml.replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&apos;", "'")
                .replace("&quot;", "\"")
                .replace("&amp;", "&");
    }
}
