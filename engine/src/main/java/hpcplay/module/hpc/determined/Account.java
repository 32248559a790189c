package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.Requirement.Cause.CONFIGURATION;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The launcher's user and its sudo rules. */
record Account(Setup setup, Answers admin) implements Subject {
    private static final Requirement SUDO = new Requirement("Sudo", "for the scheduler's commands only", CONFIGURATION);
    /** Such as "(ALL, !root) NOPASSWD: SETENV: /usr/bin/sacct, /usr/bin/sbatch". */
    private static final Pattern RULE = Pattern.compile("(?m)^\\s+\\([^)]*\\) (?:[A-Z_]+: )*(.*)");

    @Override
    public List<Finding> ofAdmin() {
        return List.of(user(), sudo());
    }

    private Finding user() {
        String user = setup.user();
        String group = setup.group();
        Requirement requirement = new Requirement("User", user + ", in group " + group, CONFIGURATION);
        String fix = "Create the user %s in the group %s, with the same ids on every node.".formatted(user, group);
        Answer groups = admin.get("groups");
        if (groups.exited(1) && groups.text().matches("(?is).*(no such|unknown) user.*")) {
            return requirement.fail("no such user", fix);
        }
        return requirement.measuredBy(
                groups,
                found -> requirement.required(
                        List.of(found.text().split("\\s+", -1)).contains(group), "in " + found.text(), fix));
    }

    private Finding sudo() {
        if (admin.get("groups").exited(1)) return SUDO.unmeasured("there is no user " + setup.user());
        Answer listing = admin.get("sudo");
        String submit = setup.uses("pbs") ? "qsub" : "sbatch";
        String fix =
                "Let %s run %s and the scheduler's other commands as the users. The launcher adds such rules when it starts."
                        .formatted(setup.user(), submit);
        if (listing.notInstalled()) return SUDO.fail("sudo is not installed", "Install sudo.");
        if (listing.text().contains("is not allowed to run sudo")) return SUDO.fail("no rules", fix);
        if (!listing.ok()) return SUDO.unmeasured(listing);
        // sudo wraps a long rule, and indents the rest further.
        List<String> commands = RULE.matcher(listing.text().replaceAll("\n {8}", " "))
                .results()
                .flatMap(rule -> Stream.of(rule.group(1).split(", ", -1)))
                .map(command -> command.strip().replaceFirst("^([A-Z_]+: )*", ""))
                .filter(command -> !command.startsWith("!"))
                .map(command -> command.replaceFirst(" .*", "").replaceFirst(".*/(?=.)", ""))
                .distinct()
                .toList();
        if (commands.contains("ALL")) return SUDO.warn("every command", "Narrow the rules to specific commands.");
        return SUDO.required(
                commands.contains(submit), commands.isEmpty() ? "no rules" : String.join(", ", commands), fix);
    }
}
