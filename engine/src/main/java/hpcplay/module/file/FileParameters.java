package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.host.file.FlagRule;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Markings;
import hpcplay.host.file.ModeRule;
import hpcplay.host.file.SelinuxLabel;
import hpcplay.host.file.SelinuxLabel.Part;
import hpcplay.host.file.Validator;
import hpcplay.host.file.WantedAttributes;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Parameter;
import hpcplay.source.ShellWords;
import hpcplay.template.PythonRegex;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The parameters that the file modules share. */
public final class FileParameters {
    static final String MODE_EXPECTED = "octal in quotes, such as \"0644\" (unquoted, 644 is a decimal number),"
            + " or symbolic, such as u=rw,go=r";

    static final Parameter<String> OWNER = Parameter.text("owner", "The user who owns it, by name or id.");
    static final Parameter<String> GROUP = Parameter.text("group", "Its group, by name or id.");
    static final Parameter<String> SETYPE = labelPart("setype", "type");
    private static final Parameter<String> SEUSER = labelPart("seuser", "user");
    private static final Parameter<String> SEROLE = labelPart("serole", "role");
    private static final Parameter<String> SELEVEL = labelPart("selevel", "level");
    private static final Parameter<FlagRule> FLAGS = Parameter.of(
                    "attributes",
                    "Flags of chattr: to add (+i), to take away (-i), or the only ones that it has (i).",
                    "some of the letters " + FlagRule.LETTERS + ", which +, - or = may precede",
                    value -> FlagRule.parse(PythonText.str(value)))
            .aliases("attr");
    static final Parameter<ModeRule> MODE = mode("mode", "Its permissions, octal or symbolic.");
    public static final Parameter<Boolean> BACKUP = Parameter.bool(
                    "backup", "Keep a dated copy of a file that is replaced.")
            .orElse(false);
    static final Parameter<Validator> VALIDATE = Parameter.of(
            "validate",
            "A command that must accept the new file before it is put in place. No shell reads it.",
            "a command with matching quotes in which %s stands for the file",
            FileParameters::validator);

    static final Parameter<Boolean> UNSAFE_WRITES = Parameter.bool(
                    "unsafe_writes", "Overwrite the file in place if its directory takes no new file, as in /sys.")
            .orElse(false);
    static final Parameter<Boolean> NO_UNSAFE_WRITES =
            Parameter.bool("unsafe_writes", "Has no effect on this module, as in Ansible.");

    static final List<Parameter<?>> OWNERSHIP = List.of(OWNER, GROUP, SEUSER, SEROLE, SETYPE, SELEVEL, FLAGS);
    public static final List<Parameter<?>> ATTRIBUTES =
            Stream.concat(OWNERSHIP.stream(), Stream.of(MODE)).toList();
    static final List<Parameter<?>> WRITING = List.of(BACKUP, VALIDATE, UNSAFE_WRITES);

    private FileParameters() {}

    static Parameter<ModeRule> mode(String name, String help) {
        return Parameter.of(name, help, MODE_EXPECTED, ModeRule::of);
    }

    static WantedAttributes ownership(Arguments arguments) {
        Map<Part, String> label = new EnumMap<>(Part.class);
        Map.of(Part.USER, SEUSER, Part.ROLE, SEROLE, Part.TYPE, SETYPE, Part.RANGE, SELEVEL)
                .forEach((part, parameter) -> arguments
                        .find(parameter)
                        .filter(text -> !text.isEmpty())
                        .ifPresent(text -> label.put(part, text)));
        // A type that is spelled out is one of the attributes, which a new file has before it gets its name.
        Optional<String> type =
                Optional.ofNullable(label.get(Part.TYPE)).filter(text -> !text.equals(SelinuxLabel.DEFAULT));
        if (type.isPresent()) label.remove(Part.TYPE);
        return new WantedAttributes(
                arguments.find(OWNER).filter(name -> !name.isEmpty()),
                arguments.find(GROUP).filter(name -> !name.isEmpty()),
                Optional.empty(),
                type,
                new Markings(label, arguments.find(FLAGS)));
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

    private static Parameter<String> labelPart(String name, String part) {
        return Parameter.text(name, "Its SELinux " + part + ", where SELinux is on; _default is the policy's.");
    }

    private static Optional<Validator> validator(Value value) {
        return ShellWords.split(PythonText.str(value))
                .filter(words -> words.stream().anyMatch(word -> word.contains(Validator.FILE)))
                .map(Validator::new);
    }
}
