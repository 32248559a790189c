package hpcplay.module.packaging;

import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;

/**
 * A package that dpkg knows.
 *
 * @param version empty in a dry run, until there is an index to tell it
 * @param provides the virtual packages that it stands for
 */
record DebianPackage(String name, String architecture, Optional<String> version, Status status, List<String> provides) {
    enum Status {
        INSTALLED,
        /** Its installation or removal was cut short. */
        UNFINISHED,
        /** It was removed, but not purged. */
        CONFIGURATION_ONLY
    }

    static DebianPackage installed(String name, String architecture, Optional<String> version) {
        return new DebianPackage(name, architecture, version, Status.INSTALLED, List.of());
    }

    /** Whether both are the same package, perhaps in two versions. An empty architecture stands for any. */
    boolean isSame(DebianPackage other) {
        return name.equals(other.name) && (other.architecture.isEmpty() || isFor(other.architecture));
    }

    boolean isFor(String wanted) {
        return architecture.equals(wanted) || architecture.equals("all") || architecture.isEmpty();
    }

    /** Its name for apt's commands. */
    String qualifiedName() {
        return architecture.matches("|all") ? name : name + ":" + architecture;
    }

    String shownVersion() {
        return version.orElse(Value.Unknown.PLACEHOLDER);
    }
}
