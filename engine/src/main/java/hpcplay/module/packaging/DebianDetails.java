package hpcplay.module.packaging;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The section of each package that dpkg knows, and the origin that apt has for its installed version. */
record DebianDetails() implements Observation<DebianDetails.Answer> {
    private static final Pattern SECTION = Pattern.compile("(?m)^section\\t(\\S+)\\t(.*)");
    private static final Pattern INDEX = Pattern.compile("(?m)^ *-?\\d+ (.*)\\n +release (?:.*,)?o=([^,\\n]*)");
    private static final Pattern INSTALLED = Pattern.compile("(?m)^ \\*\\*\\* .*\\n +-?\\d+ (.*)");

    /** Sections are by plain name. Origins are by apt's name, which has any foreign architecture after a colon. */
    record Answer(String architecture, Map<String, String> sections, Map<String, String> origins) {}

    @Override
    public Shell script() {
        return Shell.script(
                """
                export LC_ALL=C
                dpkg --print-architecture && dpkg-query --show --showformat {} || exit
                apt-cache {} policy
                dpkg-query --show --showformat {} | xargs apt-cache {} policy
                exit 0""",
                "section\\t${Package}\\t${Section}\\n",
                AptSimulation.WRITE_NOTHING,
                "${binary:Package}\\n",
                AptSimulation.WRITE_NOTHING);
    }

    @Override
    public Answer parse(Reply reply) {
        if (!reply.succeeded())
            throw HostFailure.missing("cannot list the host's Debian packages: " + reply.complaint());
        String text = reply.stdout();
        Map<String, String> indexes = pairs(INDEX, text);
        Map<String, String> origins = new HashMap<>();
        for (String part : text.split("(?m)^(?=\\S+:$)", -1)) {
            Matcher index = INSTALLED.matcher(part);
            if (index.find())
                origins.put(part.substring(0, part.indexOf(":\n")), indexes.getOrDefault(index.group(1), ""));
        }
        return new Answer(text.lines().findFirst().orElse(""), pairs(SECTION, text), origins);
    }

    private static Map<String, String> pairs(Pattern pattern, String text) {
        Map<String, String> pairs = new HashMap<>();
        pattern.matcher(text).results().forEach(found -> pairs.put(found.group(1), found.group(2)));
        return pairs;
    }
}
