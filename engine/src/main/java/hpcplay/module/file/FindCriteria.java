package hpcplay.module.file;

import hpcplay.host.Host;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostTime;
import hpcplay.host.file.Mode;
import hpcplay.host.file.ModeRule;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.template.PythonRegex;
import hpcplay.value.PythonText;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code find} asks of a file's name and status. */
final class FindCriteria {
    private static final Parameter<List<String>> PATTERNS = Parameter.list(
                    "patterns", "The name must match one of these shell patterns.")
            .aliases("pattern")
            .orElse(List.of());
    private static final Parameter<List<String>> EXCLUDES = Parameter.list(
                    "excludes", "The name must match none of these.")
            .aliases("exclude")
            .orElse(List.of());
    private static final Parameter<Boolean> USE_REGEX = Parameter.bool(
                    "use_regex", "The patterns are regular expressions, matched at the name's start.")
            .orElse(false);
    private static final Parameter<Boolean> HIDDEN =
            Parameter.bool("hidden", "Also take names that start with a dot.").orElse(false);
    private static final Parameter<Set<Kind>> FILE_TYPE = Parameter.choice(
                    "file_type",
                    Map.of(
                            "file", Set.of(Kind.FILE),
                            "directory", Set.of(Kind.DIRECTORY),
                            "link", Set.of(Kind.LINK),
                            "any", Set.of(Kind.values())),
                    "The kind to take.")
            .orElse(Set.of(Kind.FILE));
    private static final Parameter<Long> AGE = amount(
            "age", "At least this old, or at most if negative.", "smhdw", List.of(1L, 60L, 3600L, 86400L, 604800L));
    private static final Parameter<Long> SIZE = amount(
            "size",
            "A file of at least this size, or at most if negative.",
            "bkmgt",
            List.of(1L, 1L << 10, 1L << 20, 1L << 30, 1L << 40));
    private static final Parameter<AgeStamp> AGE_STAMP = Parameter.choice(
                    "age_stamp", AgeStamp.class, "The time that 'age' counts from.")
            .orElse(AgeStamp.MTIME);
    private static final Parameter<ModeRule> MODE =
            FileParameters.mode("mode", "It must have these permissions, octal or symbolic.");
    private static final Parameter<Boolean> EXACT_MODE = Parameter.bool(
                    "exact_mode", "It must have just those of 'mode'; if false, any one of them will do.")
            .orElse(true);

    static final List<Parameter<?>> PARAMETERS =
            List.of(PATTERNS, EXCLUDES, USE_REGEX, HIDDEN, FILE_TYPE, AGE, AGE_STAMP, SIZE, MODE, EXACT_MODE);

    private enum AgeStamp {
        ATIME,
        CTIME,
        MTIME
    }

    private final Arguments arguments;
    private final List<Predicate<String>> patterns;
    private final List<Predicate<String>> excludes;
    private final long now;

    FindCriteria(Arguments arguments, Host host) {
        this.arguments = arguments;
        patterns = compile(arguments, PATTERNS);
        excludes = compile(arguments, EXCLUDES);
        now = arguments.find(AGE).isPresent() ? host.observe(HostTime.NOW) : 0;
    }

    boolean match(String name, FileStatus status) {
        return arguments.get(FILE_TYPE).contains(status.kind())
                && (arguments.get(HIDDEN) || !name.startsWith("."))
                && (patterns.isEmpty() || patterns.stream().anyMatch(pattern -> pattern.test(name)))
                && excludes.stream().noneMatch(pattern -> pattern.test(name))
                && hasMode(status.mode())
                && within(AGE, now - (long) time(status.times()))
                && (status.kind() != Kind.FILE || within(SIZE, status.size()));
    }

    boolean takesOnlyFiles() {
        return arguments.get(FILE_TYPE).equals(Set.of(Kind.FILE));
    }

    private boolean hasMode(Mode actual) {
        return arguments
                .find(MODE)
                .map(rule -> rule.applyTo(new Mode(0), false, 0))
                .map(wanted -> arguments.get(EXACT_MODE) ? actual.equals(wanted) : actual.hasAny(wanted.bits()))
                .orElse(true);
    }

    private boolean within(Parameter<Long> bound, long actual) {
        return arguments
                .find(bound)
                .map(limit -> limit < 0 ? actual <= -limit : actual >= limit)
                .orElse(true);
    }

    private double time(FileStatus.Times times) {
        return switch (arguments.get(AGE_STAMP)) {
            case ATIME -> times.access();
            case CTIME -> times.change();
            case MTIME -> times.modification();
        };
    }

    private static List<Predicate<String>> compile(Arguments arguments, Parameter<List<String>> parameter) {
        return arguments.get(parameter).stream()
                .map(text -> arguments.get(USE_REGEX) ? text : regexOfGlob(text))
                .map(text -> FileParameters.checked(arguments, parameter, () -> PythonRegex.compile(text, 0)))
                .<Predicate<String>>map(regex -> name -> regex.matcher(name).lookingAt())
                .toList();
    }

    private static String regexOfGlob(String glob) {
        Matcher parts = Pattern.compile("\\[(!?+)(.[^]]*)]|[\\p{ASCII}&&\\W]").matcher(glob);
        return "(?s)"
                + parts.replaceAll(part -> {
                    if (part.group(2) != null) {
                        String members = part.group(2).replaceAll("[\\\\\\[\\]^&]", "\\\\$0");
                        return Matcher.quoteReplacement((part.group(1).isEmpty() ? "[" : "[^") + members + "]");
                    }
                    return switch (part.group()) {
                        case "*" -> ".*";
                        case "?" -> ".";
                        default -> "\\\\$0";
                    };
                })
                + "\\Z";
    }

    private static Parameter<Long> amount(String name, String help, String units, List<Long> factors) {
        Pattern form = Pattern.compile("(-?\\d{1,15})([" + units + "]?)");
        return Parameter.of(name, help, "a whole number, which one of the letters " + units + " may follow", value -> {
            Matcher amount = form.matcher(PythonText.str(value).toLowerCase(Locale.ROOT));
            if (!amount.matches()) return Optional.empty();
            // By way of a double, a product that is too large stays large.
            return Optional.of(
                    (long) (Double.parseDouble(amount.group(1)) * factors.get(units.indexOf(amount.group(2)))));
        });
    }
}
