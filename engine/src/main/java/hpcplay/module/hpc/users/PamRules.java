package hpcplay.module.hpc.users;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The lines that put sshd under pam_slurm_adopt for all but some users and groups.
 *
 * @param sessions the name of the file of session rules that all services share
 */
record PamRules(List<String> users, List<String> groups, String sessions) {
    /** sshd's own copy of the shared session rules. */
    static final String COPY = "hpcplay-sshd-session";

    private static final String MARK = " # slurm_restrict_ssh";
    private static final Pattern SYSTEMD = Pattern.compile("(?m)^(?=[ \\t]*-?session\\s[^#\\n]*pam_systemd\\.so)");

    /**
     * The rule goes first, so that no "sufficient" line, such as SSSD's pam_localuser, lets anybody past it. Those who
     * are exempt skip only this rule, and all others still hold for everybody.
     */
    String restricted(String service) {
        String rule = "account [success=ignore default=1] " + notExempt() + MARK + "\n"
                + "account required pam_slurm_adopt.so action_adopt_failure=deny action_generic_failure=deny" + MARK
                + "\n";
        return rule + reinclude(withoutSystemd(lifted(service, sessions)), sessions, COPY);
    }

    static String lifted(String service, String sessions) {
        return reinclude(service.replaceAll("(?m)^.*" + MARK + "\n", ""), COPY, sessions);
    }

    String copyOf(String shared) {
        return "# Written by hpcplay from " + sessions + " on each run, for sshd alone.\n" + withoutSystemd(shared);
    }

    /** pam_systemd would move the login out of the job's cgroup again. */
    private String withoutSystemd(String rules) {
        String skip = "session [success=1 default=ignore] " + notExempt() + MARK + "\n";
        return SYSTEMD.matcher(rules).replaceAll(Matcher.quoteReplacement(skip));
    }

    private String notExempt() {
        return "pam_succeed_if.so quiet user notin " + word(String.join(":", users))
                + groups.stream()
                        .map(group -> " user notingroup " + word(group))
                        .collect(joining());
    }

    private static String word(String text) {
        return text.contains(" ") ? "[" + text + "]" : text;
    }

    private static String reinclude(String rules, String from, String to) {
        return rules.replaceAll(
                "(?m)^([ \\t]*(?:@include|session[ \\t]+(?:include|substack))[ \\t]+)" + Pattern.quote(from)
                        + "(?!\\S)",
                "$1" + Matcher.quoteReplacement(to));
    }
}
