package hpcplay.module.system;

import hpcplay.module.api.Parameter;
import hpcplay.value.PythonText;
import hpcplay.value.Values;
import java.util.Optional;

/** Kinds of parameter that several of these modules have. */
public final class Parameters {
    private static final long HIGHEST_ID = 0xFFFFFFFEL;

    private Parameters() {}

    /** A name of digits alone would be looked up as an id. */
    static Parameter<String> accountName(String help) {
        return matching(
                "name",
                help,
                "a name that is not a number and has no ':', ',' or space",
                "(?!\\d+$)[^-+:,\\s\\x00][^:,\\s\\x00]*");
    }

    /** Text that goes into one field of /etc/passwd or /etc/shadow. */
    static Parameter<String> field(String name, String help) {
        return matching(name, help, "text with no ':' or line break", "[^:\\r\\n\\x00]*");
    }

    public static Parameter<String> matching(String name, String help, String expected, String regex) {
        return Parameter.of(
                name,
                help,
                expected,
                value -> Optional.of(PythonText.str(value)).filter(text -> text.matches(regex)));
    }

    static Parameter<Long> id(String name, String help) {
        return between(name, help, 0, HIGHEST_ID);
    }

    static Parameter<Long> seconds(String name, String help) {
        return between(name, help, 0, Integer.MAX_VALUE);
    }

    static Parameter<Long> between(String name, String help, long lowest, long highest) {
        String expected = "a whole number from " + lowest + " to " + highest;
        return Parameter.of(
                name,
                help,
                expected,
                value -> Values.asLong(value).filter(number -> number >= lowest && number <= highest));
    }

    public static Parameter<Boolean> flag(String name, String help) {
        return Parameter.bool(name, help).orElse(false);
    }
}
