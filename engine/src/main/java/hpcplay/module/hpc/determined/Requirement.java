package hpcplay.module.hpc.determined;

import java.util.function.Function;

/** One thing that Determined needs, and the verdicts on it. */
record Requirement(String title, String needed, Cause cause) {
    static final String CHECK_AGAIN = "Remove what keeps it from being measured, or see to it by hand.";

    /** Where a failure comes from, which decides whether it fails site.yml. */
    enum Cause {
        /** Something that site.yml sets up does not work. */
        SETUP,
        /** Something that site.yml sets up for its starting master.yaml, and that the site's own may change. */
        CONFIGURATION,
        /** A version or build that Determined does not support, which the site may choose to allow. */
        VERSION,
        /** The site's hardware, system, network, licence or policy. */
        SITE
    }

    Requirement causedBy(Cause other) {
        return new Requirement(title, needed, other);
    }

    Finding pass(String found) {
        return new Finding(this, found, Finding.Status.PASS, "");
    }

    Finding warn(String found, String fix) {
        return new Finding(this, found, Finding.Status.WARN, fix);
    }

    Finding fail(String found, String fix) {
        return new Finding(this, found, Finding.Status.FAIL, fix);
    }

    Finding unmeasured(String reason, String fix) {
        return warn("not measured: " + reason, fix);
    }

    Finding unmeasured(String reason) {
        return unmeasured(reason, CHECK_AGAIN);
    }

    Finding unmeasured(Answer answer) {
        return unmeasured(answer.complaint());
    }

    /** Judges the answer of a command that succeeded. Any other has measured nothing. */
    Finding measuredBy(Answer answer, Function<Answer, Finding> judge) {
        return answer.ok() ? judge.apply(answer) : unmeasured(answer);
    }

    Finding advised(boolean met, String found, String fix) {
        return met ? pass(found) : warn(found, fix);
    }

    Finding required(boolean met, String found, String fix) {
        return met ? pass(found) : fail(found, fix);
    }

    /** Fails below the least, and warns below the advised. */
    Finding between(double figure, double least, double advised, String found, String fix) {
        return figure < least ? fail(found, fix) : advised(figure >= advised, found, fix);
    }
}
