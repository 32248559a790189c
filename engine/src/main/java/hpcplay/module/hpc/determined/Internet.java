package hpcplay.module.hpc.determined;

import static hpcplay.module.hpc.determined.Requirement.Cause.SITE;

import hpcplay.module.hpc.determined.Settings.Kind;
import hpcplay.module.hpc.determined.Settings.Source;
import java.util.ArrayList;
import java.util.List;

/** Where the admin node gets images and packages. Only addresses that the site names are tried. */
record Internet(Settings settings, Answers admin) implements Subject {
    private static final Requirement ACCESS =
            new Requirement("Internet or mirrors", "the Internet, or a registry and a package repository", SITE);

    @Override
    public List<Finding> ofAdmin() {
        List<Finding> findings = new ArrayList<>();
        settings.sources().forEach(source -> findings.add(judge(source)));
        if (!names(Kind.INTERNET) && !(names(Kind.PACKAGES) && names(Kind.REGISTRY))) {
            String lacking = names(Kind.PACKAGES) ? " for images" : names(Kind.REGISTRY) ? " for packages" : "";
            findings.add(ACCESS.unmeasured(
                    "no address to try" + lacking,
                    "Set determined_check_urls, or mirror_packages and mirror_registry."));
        }
        return findings;
    }

    private boolean names(Kind kind) {
        return settings.sources().stream().anyMatch(source -> source.kind() == kind);
    }

    private Finding judge(Source source) {
        Answer answer = admin.get("url " + source.url());
        if (!answer.ok()) return ACCESS.unmeasured(source.url() + ": " + answer.complaint());
        // A registry answers 401 to all who have not logged in.
        if (answer.text().matches("2\\d\\d|401")) return ACCESS.pass(source.url() + " answers");
        if (answer.text().matches("\\d{3}")) {
            return ACCESS.warn(
                    source.url() + " answers HTTP " + answer.text(),
                    "See that the address is right, and that no proxy refuses it.");
        }
        return ACCESS.fail(source.url() + ": " + answer.text(), "Let the admin node reach it, or set mirror_proxy.");
    }
}
