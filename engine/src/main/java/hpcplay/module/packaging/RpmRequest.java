package hpcplay.module.packaging;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One entry of {@code name} for dnf or zypper.
 *
 * @param name for a package, all that stands before a comparison, so {@code slurm-23.02.x86_64} too
 */
record RpmRequest(Kind kind, String name, Optional<Bound> bound) {
    enum Kind {
        PACKAGE,
        /** A path or URL. */
        FILE,
        /** dnf's groups and modules, written with '@'. */
        GROUP
    }

    record Bound(String operator, RpmVersion version) {
        boolean admits(RpmVersion found) {
            // Like name-1.2, name=1.2 means any epoch.
            boolean anyEpoch = operator.equals("=") && version.epoch().isEmpty();
            int order = (anyEpoch ? new RpmVersion("", found.version(), found.release()) : found).compare(version);
            return operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
        }

        String written() {
            return (version.epoch().equals("0") ? "0:" : "") + version;
        }
    }

    // A first character such as '-', '+' or '!' would be an option or reverse the action.
    private static final Pattern PACKAGE =
            Pattern.compile("([\\w*?/][^\\s<>=\\p{Cntrl}]*+)(?: *(<=|>=|==|[<>=]) *(\\w[\\w.:~^+-]*))?");

    static RpmRequest named(String name) {
        return new RpmRequest(Kind.PACKAGE, name, Optional.empty());
    }

    static List<RpmRequest> parseAll(List<String> entries, Host host) {
        return entries.stream()
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .map(entry -> parse(entry, host))
                .toList();
    }

    private static RpmRequest parse(String text, Host host) {
        if (text.matches("(https?|ftp|file)://\\S+")) return new RpmRequest(Kind.FILE, text, Optional.empty());
        if (text.endsWith(".rpm"))
            return new RpmRequest(Kind.FILE, HostPath.written(text, host).toString(), Optional.empty());
        if (text.matches("@[^\\p{Cntrl}]+")) return new RpmRequest(Kind.GROUP, text, Optional.empty());
        Matcher parts = PACKAGE.matcher(text);
        if (!parts.matches()) {
            throw new HostFailure("'" + text + "' is not a package; write name, name-1.2, name=1.2, name>=1.2 or the"
                    + " path of an .rpm file, one to a list entry");
        }
        Optional<Bound> bound = Optional.ofNullable(parts.group(2))
                .map(operator -> new Bound(operator.replace("==", "="), RpmVersion.parse(parts.group(3))));
        return new RpmRequest(Kind.PACKAGE, parts.group(1), bound);
    }

    boolean isPattern() {
        return kind == Kind.PACKAGE && (name.contains("*") || name.contains("?"));
    }

    /** Whether they are '*', which is only for upgrading. */
    static boolean meanEverything(List<RpmRequest> requests, boolean upgrading) {
        boolean everything = requests.contains(named("*"));
        if (everything && (requests.size() > 1 || !upgrading))
            throw new HostFailure("name '*' upgrades all packages; give it alone, with state=latest");
        return everything;
    }

    /** Whether it has, or may have, a version. */
    boolean namesVersion() {
        return kind == Kind.PACKAGE && (bound.isPresent() || name.matches(".*-\\d.*"));
    }

    boolean admits(Optional<RpmVersion> version) {
        return bound.isEmpty() || version.map(bound.get()::admits).orElse(true);
    }

    /** Those that it names. Only a dash before a digit starts a version, so python3-* is never python3 itself. */
    List<RpmPackage> among(List<RpmPackage> packages) {
        Pattern glob =
                Pattern.compile(Pattern.quote(name).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"));
        List<RpmPackage> named = packages.stream()
                .filter(known -> Stream.of(known.name(), known.name() + "." + known.architecture())
                        .anyMatch(glob.asMatchPredicate()))
                .toList();
        if (named.isEmpty() && bound.isEmpty() && namesVersion()) {
            return packages.stream()
                    .filter(known -> spellings(known).anyMatch(glob.asMatchPredicate()))
                    .toList();
        }
        return named.stream().filter(known -> admits(known.version())).toList();
    }

    /** What it is taken to install while nothing can tell. */
    RpmPackage presumed() {
        return RpmPackage.presumed(kind == Kind.FILE ? name.replaceAll(".*/|\\.rpm$", "") : name);
    }

    private static Stream<String> spellings(RpmPackage known) {
        return known.version().stream()
                .flatMap(full -> Stream.of("", full.epochOrZero() + ":")
                        .flatMap(epoch -> Stream.of(
                                        "", "-" + full.release(), "-" + full.release() + "." + known.architecture())
                                .map(rest -> known.name() + "-" + epoch + full.version() + rest)));
    }

    @Override
    public String toString() {
        return name + bound.map(given -> given.operator() + given.written()).orElse("");
    }
}
