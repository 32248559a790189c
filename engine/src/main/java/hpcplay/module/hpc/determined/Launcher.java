package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.Requirement.Cause.SITE;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The HPC launcher. A cluster is prepared before it is installed, so its absence is a warning. */
record Launcher(Setup setup, Answers admin) implements Subject {
    private static final Requirement PACKAGE = Programs.requirement(Software.LAUNCHER);
    private static final Requirement SERVICES =
            new Requirement("Launcher services", "launcher and determined-master active", SITE);
    private static final Requirement SUDOERS =
            new Requirement("Launcher sudo rules", "/etc/sudoers.d/zz_launcher", SITE);
    private static final Requirement DEPENDENCIES =
            new Requirement("Launcher dependencies", "check-dependencies.sh succeeds", SITE);
    private static final Requirement IDENTITY =
            new Requirement("master.yaml", "user_name, group_name and sudo_authorized set", SITE);

    @Override
    public List<Finding> ofAdmin() {
        List<Finding> findings = new ArrayList<>(installation());
        findings.add(identity());
        return findings;
    }

    private List<Finding> installation() {
        Answer query = admin.get("launcher");
        Optional<String> version = query.find("^installed (.+)");
        if (version.isPresent()) {
            return List.of(Programs.judge(Software.LAUNCHER, version.get()), services(), sudoers(), dependencies());
        }
        if (!query.ok() && !query.exited(1)) return List.of(PACKAGE.unmeasured(query));
        return List.of(PACKAGE.warn(
                "not installed yet, so its services and sudo rules are not checked",
                "Install determined-master and hpe-hpc-launcher, which come with Determined's Enterprise Edition."));
    }

    private Finding services() {
        Answer answer = admin.get("services");
        List<String> states = answer.lines();
        if (!answer.ended() || states.size() != 2 || !answer.text().matches("[a-z\\n]+")) {
            return SERVICES.unmeasured(answer);
        }
        return SERVICES.required(
                states.equals(List.of("active", "active")),
                "launcher %s, determined-master %s".formatted(states.get(0), states.get(1)),
                "Finish master.yaml, then start launcher and determined-master.");
    }

    private Finding sudoers() {
        Answer answer = admin.get("sudoers");
        return answer.exited(1)
                ? SUDOERS.warn("not there", "Start the launcher, which writes it. Do not write it yourself.")
                : SUDOERS.measuredBy(answer, there -> SUDOERS.pass("there"));
    }

    private Finding dependencies() {
        Answer answer = admin.get("dependencies");
        if (!answer.ended() || answer.notInstalled()) return DEPENDENCIES.unmeasured(answer);
        return DEPENDENCIES.required(
                answer.ok(),
                answer.ok() ? "it succeeds" : "it fails: " + answer.text(),
                "Install what it names, or set path and ld_library_path in master.yaml.");
    }

    private Finding identity() {
        if (admin.isEmpty()) return IDENTITY.unmeasured(admin.absence());
        String fix = "In resource_manager, name an account other than root, and the users that it may act for.";
        Optional<String> problem = setup.find(MasterYaml.PROBLEM);
        if (problem.isPresent()) return IDENTITY.unmeasured(problem.get(), "Put a master.yaml in place. " + fix);
        if (setup.usesStartingFile()) {
            return IDENTITY.warn("only in master.yaml.hpcplay", "Copy that file to " + MasterYaml.FILE + ".");
        }
        String user = setup.manager("user_name").orElse("root");
        String group = setup.manager("group_name").orElse("root");
        Optional<String> authorized = setup.manager("sudo_authorized");
        return IDENTITY.advised(
                !user.equals("root") && !group.equals("root") && authorized.isPresent(),
                "%s:%s, for %s".formatted(user, group, authorized.orElse("ALL by default")),
                fix);
    }
}
