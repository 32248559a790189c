package hpcplay.module.packaging;

import hpcplay.host.HostFailure;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One entry of {@code name}: {@code name[:architecture][=version|>=minimum]}. Name and version may hold a {@code *}. */
record PackageRequest(String name, Optional<String> architecture, Optional<String> version, Optional<String> minimum) {
    // apt-get would take a '-' at either end for an option or a removal.
    private static final Pattern FORM = Pattern.compile("([A-Za-z0-9*][\\w+.*-]*+)(?<!-)(?::([a-z0-9-]++)(?<!-))?"
            + "(?:=([\\w+.:~*-]++)(?<!-)|>=([\\w+.:~-]++))?");

    static PackageRequest parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new HostFailure(
                    "'" + text
                            + "' is not a package; write name, name:architecture, name=version or name>=version, one to a list entry");
        }
        return new PackageRequest(
                parts.group(1),
                Optional.ofNullable(parts.group(2)),
                Optional.ofNullable(parts.group(3)),
                Optional.ofNullable(parts.group(4)));
    }

    boolean isPattern() {
        return name.contains("*");
    }

    /** Whether it is about this package, in whatever version. */
    boolean names(DebianPackage known) {
        return fits(name, known.name()) && architecture.map(known::isFor).orElse(true);
    }

    boolean matches(DebianPackage known) {
        return names(known)
                && minimum.flatMap(least -> known.version().map(present -> DebianVersion.compare(present, least) >= 0))
                        .orElse(true)
                && version.map(wanted -> known.version()
                                .filter(present -> fits(wanted, present))
                                .isPresent())
                        .orElse(true);
    }

    /** What it is taken to install while no index can tell. */
    DebianPackage presumed() {
        return DebianPackage.installed(name, architecture.orElse(""), version);
    }

    private static boolean fits(String pattern, String text) {
        if (!pattern.contains("*")) return pattern.equals(text);
        return FileSystems.getDefault().getPathMatcher("glob:" + pattern).matches(Path.of(text));
    }

    /** As apt-get takes it, which knows no minimum. */
    @Override
    public String toString() {
        return name
                + architecture.map(text -> ":" + text).orElse("")
                + version.map(text -> "=" + text).orElse("");
    }
}
