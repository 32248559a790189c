package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.ModeRule;
import hpcplay.host.file.Validator;
import hpcplay.host.file.WantedAttributes;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Parameter;
import hpcplay.source.ShellWords;
import hpcplay.template.PythonRegex;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The parameters that the file modules share. */
public final class FileParameters {
    static final String MODE_EXPECTED = "octal in quotes, such as \"0644\" (unquoted, 644 is a decimal number),"
            + " or symbolic, such as u=rw,go=r";

    static final Parameter<String> OWNER = Parameter.text("owner", "The user who owns it, by name or id.");
    static final Parameter<String> GROUP = Parameter.text("group", "Its group, by name or id.");
    static final Parameter<String> SETYPE = Parameter.text("setype", "Its SELinux type, where SELinux is on.");
    static final Parameter<ModeRule> MODE = mode("mode", "Its permissions, octal or symbolic.");
    public static final Parameter<Boolean> BACKUP = Parameter.bool(
                    "backup", "Keep a dated copy of a file that is replaced.")
            .orElse(false);
    static final Parameter<Validator> VALIDATE = Parameter.of(
            "validate",
            "A command that must accept the new file before it is put in place. No shell reads it.",
            "a command with matching quotes in which %s stands for the file",
            FileParameters::validator);

    static final List<Parameter<?>> OWNERSHIP = List.of(OWNER, GROUP, SETYPE);
    public static final List<Parameter<?>> ATTRIBUTES = List.of(OWNER, GROUP, SETYPE, MODE);
    static final List<Parameter<?>> WRITING = List.of(BACKUP, VALIDATE);

    private FileParameters() {}

    static Parameter<ModeRule> mode(String name, String help) {
        return Parameter.of(name, help, MODE_EXPECTED, ModeRule::of);
    }

    static WantedAttributes ownership(Arguments arguments) {
        return new WantedAttributes(
                arguments.find(OWNER).filter(name -> !name.isEmpty()),
                arguments.find(GROUP).filter(name -> !name.isEmpty()),
                Optional.empty(),
                arguments.find(SETYPE));
    }

    public static WantedAttributes attributes(Arguments arguments) {
        return ownership(arguments).withMode(arguments.find(MODE));
    }

    static HostPath path(Arguments arguments, Parameter<String> parameter, Context context) {
        return HostPath.written(arguments.get(parameter), context.host());
    }

    static Optional<PythonRegex> regex(Arguments arguments, Parameter<String> parameter, int flags) {
        return arguments
                .find(parameter)
                .map(pattern -> checked(arguments, parameter, () -> PythonRegex.compile(pattern, flags)));
    }

    /** Turns a mistake in a pattern or a replacement into the task's failure. */
    static <T> T checked(Arguments arguments, Parameter<?> parameter, Supplier<T> use) {
        try {
            return use.get();
        } catch (IllegalArgumentException e) {
            String detail = arguments.isSecret(parameter) ? "its secret value is not valid" : e.getMessage();
            throw new HostFailure("in '" + parameter.name() + "': " + detail);
        }
    }

    private static Optional<Validator> validator(Value value) {
        return ShellWords.split(PythonText.str(value))
                .filter(words -> words.stream().anyMatch(word -> word.contains(Validator.FILE)))
                .map(Validator::new);
    }
}
