package hpcplay.module.system;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The policy's rules for one expression of paths, from the files that semanage generates. */
record FileContexts(String target) implements Observation<FileContexts.Found> {
    private static final Map<String, String> FILE_TYPES =
            Map.of("--", "f", "-d", "d", "-c", "c", "-b", "b", "-s", "s", "-l", "l", "-p", "p");

    /**
     * @param local whether the site made it
     * @param fileType as semanage's --ftype takes it
     */
    record Rule(boolean local, String fileType, String user, String type, Optional<String> level) {}

    /** @param substitute the path that the site has declared it equal to */
    record Found(List<Rule> rules, Optional<String> substitute) {
        /** The site's rule goes before the policy's. */
        Optional<Rule> inForce(String fileType) {
            return rules.stream()
                    .filter(rule -> rule.fileType().equals(fileType))
                    .max(Comparator.comparing(Rule::local));
        }

        Found with(String fileType, Optional<Rule> local) {
            Stream<Rule> others = rules.stream()
                    .filter(rule -> !(rule.local() && rule.fileType().equals(fileType)));
            return new Found(Stream.concat(others, local.stream()).toList(), substitute);
        }
    }

    @Override
    public Shell script() {
        return Shell.script("""
                {}
                cd "/etc/selinux/$policy/contexts/files" || exit
                for file in file_contexts file_contexts.local file_contexts.subs; do
                  [ ! -e $file ] || target={} awk '$1 == ENVIRON["target"] { $1 = FILENAME; print }' $file || exit
                done""", Selinux.POLICY, target);
    }

    @Override
    public Found parse(Reply reply) {
        if (!reply.succeeded()) throw HostFailure.missing("cannot read SELinux's file contexts: " + reply.complaint());
        List<Rule> rules = new ArrayList<>();
        Optional<String> substitute = Optional.empty();
        for (String line : reply.stdout().lines().toList()) {
            String[] fields = line.split(" ", -1);
            if (fields[0].endsWith(".subs")) substitute = Optional.of(fields[1]);
            else rules.add(rule(fields));
        }
        return new Found(List.copyOf(rules), substitute);
    }

    private static Rule rule(String[] fields) {
        boolean local = fields[0].endsWith(".local");
        String fileType = FILE_TYPES.getOrDefault(fields[1], "a");
        String[] label = fields[fields.length - 1].split(":", 4);
        if (label.length < 3) return new Rule(local, fileType, "system_u", label[0], Optional.empty());
        return new Rule(
                local,
                fileType,
                label[0],
                label[2],
                Arrays.stream(label).skip(3).findFirst());
    }
}
