package hpcplay.module.packaging;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Answers a question of a Debian package, usually before that is installed. */
public final class DebconfModule implements TaskModule {
    private enum Type {
        BOOLEAN,
        MULTISELECT,
        NOTE,
        PASSWORD,
        SEEN,
        SELECT,
        STRING,
        TEXT,
        TITLE
    }

    private static final String WORD = "[^#\\s\\p{Cntrl}][^\\s\\p{Cntrl}]*";
    private static final Parameter<String> NAME = RepositoryParameters.matching(
                    "name", "The package.", "one word", WORD)
            .aliases("pkg")
            .required();
    private static final Parameter<String> QUESTION = RepositoryParameters.matching(
                    "question", "The question to answer. Without one, the answers are listed.", "one word", WORD)
            .aliases("selection", "setting");
    private static final Parameter<Type> TYPE = Parameter.choice("vtype", Type.class, "The question's type.");
    private static final Parameter<Value> VALUE = Parameter.any("value", "The answer; for multiselect, also a list.")
            .aliases("answer")
            .with(Parameter.Trait.SECRET_BY_TYPE);
    private static final Parameter<Boolean> UNSEEN =
            Parameter.bool("unseen", "Do not mark the question as seen.").orElse(false);
    private static final ModuleSpec SPEC = ModuleSpec.of(
            "debconf", "Sets or lists a Debian package's answers in debconf.", NAME, QUESTION, TYPE, VALUE, UNSEEN);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        DebconfAnswers database = new DebconfAnswers(arguments.get(NAME));
        Map<String, DebconfAnswers.Answer> answers = context.host().observe(database);
        Map<String, String> shown = new TreeMap<>();
        answers.forEach((name, answer) -> shown.put(name, answer.shown()));
        Result result = Result.ok().with("msg", "").with("current", shown);
        if (Stream.of(QUESTION, TYPE, VALUE)
                .allMatch(part -> arguments.marked(part).isEmpty())) return Step.done(result);
        String question = arguments.get(QUESTION);
        Type type = arguments.get(TYPE);
        String value = text(arguments.get(VALUE), type);
        Optional<DebconfAnswers.Answer> old = Optional.ofNullable(answers.get(question));
        if (old.filter(answer -> agrees(answer, value, type)).isPresent()) return Step.done(result);
        Map<String, DebconfAnswers.Answer> after = new TreeMap<>(answers);
        after.put(question, answered(old, value, arguments));
        Command command = setting(question, value, old, arguments).causing(database, after);
        shown.putIfAbsent(question, "");
        if (old.isPresent()) shown.keySet().retainAll(List.of(question));
        Value given = type == Type.BOOLEAN || type == Type.MULTISELECT ? Value.of(value) : arguments.get(VALUE);
        Value current = arguments.isSecret(VALUE) ? Values.secret(given) : given;
        return Step.converge(
                List.of(command),
                result.with("current", Map.of(question, current)).with("previous", shown));
    }

    private static String text(Value value, Type type) {
        if (value instanceof Value.Dict || (value instanceof Value.Seq && type != Type.MULTISELECT))
            throw new HostFailure("'value' must be text, or a list with vtype=multiselect");
        String text = value instanceof Value.Seq list
                ? list.items().stream().map(PythonText::str).collect(joining(", "))
                : PythonText.str(value).replaceFirst("\\R\\z", "");
        if (!text.matches("[\\t\\P{Cntrl}]*")) throw new HostFailure("'value' must be one line of text");
        if (type == Type.PASSWORD && text.contains("\\n"))
            throw new HostFailure("debconf would store the \\n in this password as a line break; choose another");
        return type == Type.BOOLEAN || type == Type.SEEN ? text.toLowerCase(Locale.ROOT) : text;
    }

    private static boolean agrees(DebconfAnswers.Answer answer, String value, Type type) {
        return switch (type) {
            case SEEN -> String.valueOf(answer.seen()).equals(value);
            case BOOLEAN -> answer.value().equalsIgnoreCase(value);
            case MULTISELECT -> choices(answer.value()).equals(choices(value));
            case NOTE, PASSWORD, SELECT, STRING, TEXT, TITLE ->
                answer.value().strip().equals(value.replace("\\n", "\n").strip());
        };
    }

    private static List<String> choices(String value) {
        return Stream.of(value.split(",", -1)).map(String::strip).sorted().toList();
    }

    private static DebconfAnswers.Answer answered(
            Optional<DebconfAnswers.Answer> old, String value, Arguments arguments) {
        if (arguments.get(TYPE) != Type.SEEN) {
            boolean seen = !arguments.get(UNSEEN)
                    || old.filter(DebconfAnswers.Answer::seen).isPresent();
            return new DebconfAnswers.Answer(value, arguments.get(TYPE) == Type.PASSWORD, seen);
        }
        return old.map(answer -> new DebconfAnswers.Answer(answer.value(), answer.password(), value.equals("true")))
                .orElseThrow(
                        () -> HostFailure.missing("vtype=seen needs a question that debconf has; answer it first"));
    }

    /** A secret has no inverse, because the record would hold the earlier one. */
    private static Command setting(
            String question, String value, Optional<DebconfAnswers.Answer> old, Arguments arguments) {
        String owner = arguments.get(NAME);
        Type type = arguments.get(TYPE);
        String start = String.join(" ", owner, question, type.name().toLowerCase(Locale.ROOT), "");
        Command command = Command.of(
                        Command.Kind.BOUNDED,
                        Shell.of("debconf-set-selections").flag("--unseen", arguments.get(UNSEEN)))
                .fed(Content.of(start + value + "\n").payload().orElseThrow());
        String subject = "debconf " + question;
        if (!arguments.secrets().isEmpty()
                || old.filter(DebconfAnswers.Answer::password).isPresent())
            return command.described(subject, "set to " + Value.Secret.MASK);
        List<String> undoing = old.map(answer -> List.of(
                        "SET " + question + " " + answer.value(), "FSET " + question + " seen " + answer.seen()))
                .orElse(List.of("UNREGISTER " + question));
        String was = old.map(answer -> type == Type.SEEN ? "seen " + answer.seen() : answer.value())
                .orElse("(none)");
        command = command.described(subject, was + " -> " + value);
        // In debconf's protocol, a line break would start another request.
        if (undoing.get(0).contains("\n")) return command;
        return command.undoneBy(
                Shell.script("printf '%s\\n' {} | debconf-communicate {} >/dev/null", undoing, owner), "set back");
    }
}
