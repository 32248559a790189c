package hpcplay.module.packaging;

import hpcplay.value.Value;
import java.util.Optional;

/**
 * One build of an RPM package.
 *
 * @param version empty, like the architecture, in a dry run that has no index to tell it
 */
record RpmPackage(String name, Optional<RpmVersion> version, String architecture) {
    /** What {@link #parse} reads, as a query format of rpm. */
    static final String FORMAT = "%{NAME} %|EPOCH?{%{EPOCH}:}|%{VERSION}-%{RELEASE} %{ARCH}\\n";

    static RpmPackage of(String name, String version, String architecture) {
        RpmVersion parsed = RpmVersion.parse(version);
        // Some tools print an epoch of 0, and others do not.
        return new RpmPackage(name, Optional.of(RpmVersion.parse(parsed.toString())), architecture);
    }

    static RpmPackage presumed(String name) {
        return new RpmPackage(name, Optional.empty(), "");
    }

    static Optional<RpmPackage> parse(String line) {
        String[] fields = line.strip().split(" ", -1);
        return fields.length == 3 ? Optional.of(of(fields[0], fields[1], fields[2])) : Optional.empty();
    }

    /** Whether both are the same package, perhaps in two versions. An upgrade may go to or from noarch. */
    boolean isSame(RpmPackage other) {
        return name.equals(other.name)
                && (architecture.equals(other.architecture) || fitsAnyMachine() || other.fitsAnyMachine());
    }

    boolean isNewerThan(RpmPackage other) {
        return isSame(other)
                && version.isPresent()
                && other.version.isPresent()
                && version.get().compare(other.version.get()) > 0;
    }

    String shownVersion() {
        return version.map(RpmVersion::toString).orElse(Value.Unknown.PLACEHOLDER);
    }

    private boolean fitsAnyMachine() {
        return architecture.isEmpty() || architecture.equals("noarch");
    }

    @Override
    public String toString() {
        return name + version.map(known -> "-" + known + "." + architecture).orElse("");
    }
}
