package hpcplay.module.packaging;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One thing that pip is asked for: a name with bounds such as {@code a[b]>=1,<2}, or else a path or URL. */
record PipRequirement(String text) {
    private static final Pattern BOUND = Pattern.compile("(===?|[~!<>]=|[<>])\\s*([\\w.*+!-]+)");
    private static final Pattern NAMED = Pattern.compile(
            "([A-Za-z0-9][\\w.-]*+)(?<!\\.whl|\\.zip|\\.gz|\\.tgz|\\.bz2)\\s*(?:\\[[^]]*])?\\s*([<>=!~][^;@/]*)?");

    /** A comma also stands between the bounds and the extras of one requirement, so a list may have them in pieces. */
    static List<PipRequirement> listed(List<String> entries) {
        return Stream.of(String.join(",", entries).split(",(?!\\s*(?:[<>]|[=!~]=)|[^\\[]*])"))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .map(PipRequirement::new)
                .toList();
    }

    /** Those of a requirements file, less the options that only say where packages come from. */
    static List<PipRequirement> inFile(String text) {
        return text.replaceAll("\\\\\\r?\\n", " ")
                .lines()
                .map(line -> line.replaceAll("(^|\\s)#.*|--hash[= ]\\S+", "").strip())
                .filter(line -> !line.matches("|(-[if]|--(extra-)?index-url|--no-index|--find-links|--trusted-host).*"))
                .map(PipRequirement::new)
                .toList();
    }

    static String canonical(String name) {
        return name.replaceAll("[-_.]+", "-").toLowerCase(Locale.ROOT);
    }

    /** Empty if only pip can tell what it stands for. */
    Optional<String> name() {
        Matcher parts = NAMED.matcher(text);
        return parts.matches() ? Optional.of(canonical(parts.group(1))) : Optional.empty();
    }

    boolean isBounded() {
        return name().isPresent() && !bounds().isEmpty();
    }

    boolean isFromVersionControl() {
        return text.matches("(git|hg|svn|bzr)\\+.*");
    }

    PipRequirement at(String version) {
        return new PipRequirement(text + (Character.isDigit(version.charAt(0)) ? "==" : "") + version);
    }

    /** The one version that it allows. */
    Optional<String> pinned() {
        return bounds().stream()
                .filter(bound ->
                        bound.group(1).startsWith("==") && !bound.group(2).contains("*"))
                .map(bound -> bound.group(2))
                .findFirst();
    }

    boolean admits(String version) {
        return bounds().stream().allMatch(bound -> admits(bound.group(1), bound.group(2), version));
    }

    private List<MatchResult> bounds() {
        return BOUND.matcher(text).results().toList();
    }

    private static boolean admits(String operator, String limit, String version) {
        Optional<PythonVersion> have = PythonVersion.parse(version);
        Optional<PythonVersion> bound = PythonVersion.parse(limit.replaceFirst("\\.\\*$", ""));
        if (have.isEmpty() || bound.isEmpty() || operator.equals("===") || limit.contains("+"))
            return operator.equals("!=") != limit.equalsIgnoreCase(version);
        int order = have.get().compare(bound.get());
        boolean same = limit.endsWith("*") ? have.get().startsWith(bound.get(), 0) : order == 0;
        return switch (operator) {
            case "==" -> same;
            case "!=" -> !same;
            case "~=" -> order >= 0 && have.get().startsWith(bound.get(), 1);
            case ">=" -> order >= 0;
            case "<=" -> order <= 0;
            case ">" -> order > 0;
            default -> order < 0;
        };
    }
}
