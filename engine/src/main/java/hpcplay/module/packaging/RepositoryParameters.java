package hpcplay.module.packaging;

import hpcplay.module.api.Parameter;
import hpcplay.value.PythonText;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the modules for repositories and their keys share. */
final class RepositoryParameters {
    /** True for present. */
    static final Parameter<Boolean> PRESENT = Parameter.choice(
                    "state", Map.of("present", true, "absent", false), "Whether it should be there.")
            .orElse(true);

    static final Parameter<Boolean> VALIDATE_CERTS =
            Parameter.bool("validate_certs", "Check the server's certificate.").orElse(true);

    private static final String ONE_LINE = "[^\\p{Cntrl}]*";

    private RepositoryParameters() {}

    /** A value of a .repo file, where a line break would start another setting. */
    static Parameter<String> line(String name, String help) {
        return matching(name, help, "one line of text", ONE_LINE);
    }

    /** A list of such values. Text may hold one to a line. */
    static Parameter<String> lines(String name, String help, String separator) {
        Parameter<List<String>> list = Parameter.list(name, help);
        return Parameter.of(
                name,
                help,
                "a list",
                value -> list.reader()
                        .apply(value)
                        .map(entries -> entries.stream()
                                .flatMap(String::lines)
                                .map(String::strip)
                                .filter(entry -> !entry.isEmpty())
                                .toList())
                        .filter(entries -> entries.stream().allMatch(entry -> entry.matches(ONE_LINE)))
                        .map(entries -> String.join(separator, entries)));
    }

    static Parameter<String> matching(String name, String help, String expected, String regex) {
        return Parameter.of(
                name,
                help,
                expected,
                value -> Optional.of(PythonText.str(value).strip()).filter(text -> text.matches(regex)));
    }

    static String digit(boolean flag) {
        return flag ? "1" : "0";
    }
}
