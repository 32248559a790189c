package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.Requirement.Cause.SETUP;
import static hpcplay.module.hpc.determined.Requirement.Cause.VERSION;

import java.util.List;

/** The programs that the admin node needs in some version. */
record Programs(Answers admin) implements Subject {
    @Override
    public List<Finding> ofAdmin() {
        return List.of(
                judge(Software.JAVA, admin.get("java")),
                judge(Software.PYTHON, admin.get("python")),
                judge(Software.PODMAN, admin.get("podman")));
    }

    static Requirement requirement(Software software) {
        return new Requirement(software.title(), software.needed(), VERSION);
    }

    /** Judges what a program answered when it was asked for its version. */
    static Finding judge(Software software, Answer answer) {
        Requirement requirement = requirement(software);
        if (!answer.ended()) return requirement.unmeasured(answer);
        if (answer.ok()) return judge(software, answer.text());
        return answer.notInstalled()
                ? requirement.causedBy(SETUP).fail("not installed", "Install " + software.title() + ".")
                : requirement.causedBy(SETUP).fail("does not run: " + answer.complaint(), "Repair the installation.");
    }

    static Finding judge(Software software, String printed) {
        Requirement requirement = requirement(software);
        return Software.versionIn(printed)
                .map(version -> requirement.required(software.accepts(version), version.text(), software.fix()))
                .orElseGet(() -> requirement.unmeasured("no version in '" + printed + "'"));
    }
}
