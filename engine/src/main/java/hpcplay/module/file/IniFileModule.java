package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.host.file.Attributes;
import hpcplay.host.file.Content;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.ModeRule;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.WantedAttributes;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Sets or removes an option or a section of an INI file, and leaves the other lines as they are. */
public final class IniFileModule implements TaskModule {
    private static final int MISSING_FILE_CODE = 257;

    private static final Parameter<String> PATH =
            Parameter.text("path", "The file to edit.").aliases("dest").required();
    private static final Parameter<String> SECTION =
            oneLine("section", "The section. Without it, the lines before the first section.");
    private static final Parameter<List<IniFile.Condition>> SECTION_HAS_VALUES = Parameter.of(
                    "section_has_values",
                    "Among sections of one name, take the first that has these options and values.",
                    "a list of mappings, each with 'option' and perhaps 'value' or 'values'",
                    IniFileModule::conditions)
            .orElse(List.of());
    private static final Parameter<String> OPTION = oneLine("option", "The option. Without it, the section is meant.");
    private static final Parameter<String> VALUE = Parameter.text("value", "Its value.");
    private static final Parameter<List<String>> VALUES = Parameter.list("values", "Its values, each on a line.");
    private static final Parameter<Boolean> EXCLUSIVE = Parameter.bool(
                    "exclusive", "Replace or remove the option's other values too.")
            .orElse(true);
    private static final Parameter<Boolean> NO_EXTRA_SPACES =
            Parameter.bool("no_extra_spaces", "Write no spaces around '='.").orElse(false);
    private static final Parameter<Boolean> IGNORE_SPACES = Parameter.bool(
                    "ignore_spaces", "Leave a line that differs only in the spaces around '='.")
            .orElse(false);
    private static final Parameter<Boolean> ALLOW_NO_VALUE = Parameter.bool(
                    "allow_no_value", "Write an option that has no value without '='.")
            .orElse(false);
    private static final Parameter<Boolean> MODIFY_INACTIVE_OPTION = Parameter.bool(
                    "modify_inactive_option", "Put the option in the place of one that is commented out.")
            .orElse(true);
    private static final Parameter<Boolean> CREATE = EditedFile.CREATE.orElse(true);
    private static final Parameter<Boolean> FOLLOW = Parameter.bool(
                    "follow", "Write to what a link at the path points to, instead of replacing the link.")
            .orElse(false);
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "ini_file",
                    "Set or remove an option or a section of an INI file.",
                    PATH,
                    SECTION,
                    SECTION_HAS_VALUES,
                    OPTION,
                    VALUE,
                    VALUES,
                    EditedFile.PRESENT,
                    EXCLUSIVE,
                    NO_EXTRA_SPACES,
                    IGNORE_SPACES,
                    ALLOW_NO_VALUE,
                    MODIFY_INACTIVE_OPTION,
                    CREATE,
                    FOLLOW,
                    FileParameters.BACKUP)
            .plus(FileParameters.ATTRIBUTES)
            .atMostOneOf(VALUE, VALUES);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean isRehearsed() {
        return true;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Draft draft = new Draft(context.host());
        PathQuery query = PathQuery.content(FileParameters.path(arguments, PATH, context));
        PathState file = draft.observe(query).followed();
        if (!file.exists() && !arguments.get(CREATE)) {
            String problem = file.path() + " does not exist" + EditedFile.CREATE_ADVICE;
            return Step.done(
                    Result.failure(problem).with("rc", MISSING_FILE_CODE).directing(new Directive.Missing(problem)));
        }
        IniFile ini = new IniFile(file.exists() ? file.readable().text() : "");
        String message = edit(ini, arguments);
        WantedAttributes wanted = FileParameters.attributes(arguments);
        Optional<HostPath> backup = Optional.empty();
        if (ini.changed()) {
            boolean secret = file.content().filter(Content::secret).isPresent()
                    || !arguments.secrets().isEmpty();
            draft.makeParents(arguments.get(FOLLOW) ? file : draft.observe(query), WantedAttributes.NONE);
            PathState target = arguments.get(FOLLOW)
                    ? draft.observe(query).followed()
                    : draft.observe(query).reachedBy(file.via());
            backup = new FileWriter(draft, arguments)
                    .converge(target, Content.of(ini.text()).secretIf(secret), keeping(file, target, wanted));
        } else if (file.exists()) {
            draft.adjust(file, wanted);
        }
        Result result = FileFields.summary(draft.observe(query).followed())
                .with("path", query.path().toString())
                .with("msg", message);
        return draft.finish(
                backup.map(copy -> result.with("backup_file", copy.toString())).orElse(result));
    }

    /** A file that takes a link's place must be no more open than the one that the link led to. */
    private static WantedAttributes keeping(PathState file, PathState target, WantedAttributes wanted) {
        if (!target.is(Kind.LINK) || !file.exists()) return wanted;
        Attributes old = file.existing().attributes();
        return new WantedAttributes(
                wanted.owner().or(() -> Optional.of(old.owner().name())),
                wanted.group().or(() -> Optional.of(old.group().name())),
                wanted.mode().or(() -> Optional.of(ModeRule.exactly(old.mode()))),
                wanted.selinuxType());
    }

    /** Returns the result's message. */
    private static String edit(IniFile ini, Arguments arguments) {
        List<String> values =
                arguments.find(VALUE).map(List::of).or(() -> arguments.find(VALUES)).orElse(List.of()).stream()
                        .distinct()
                        .toList();
        IniOption.Style style = new IniOption.Style(
                arguments.get(NO_EXTRA_SPACES) ? "=" : " = ",
                arguments.get(ALLOW_NO_VALUE),
                arguments.get(IGNORE_SPACES),
                arguments.get(MODIFY_INACTIVE_OPTION));
        Optional<IniOption> option =
                arguments.find(OPTION).filter(name -> !name.isEmpty()).map(name -> new IniOption(name, style));
        String name = arguments.find(SECTION).orElse("");
        List<IniFile.Condition> conditions = arguments.get(SECTION_HAS_VALUES);
        if (name.isEmpty() && !conditions.isEmpty()) throw new HostFailure("'section_has_values' needs 'section'");
        Optional<IniFile.Section> section = ini.section(name, conditions);
        boolean exclusive = arguments.get(EXCLUSIVE);

        if (!arguments.get(EditedFile.PRESENT)) {
            if (section.isEmpty()) return IniOption.UNCHANGED;
            if (option.isPresent()) return option.get().remove(section.get(), values, exclusive);
            return ini.remove(section.get()) ? "section removed" : IniOption.UNCHANGED;
        }
        if (values.isEmpty() && !style.bare())
            throw new HostFailure("give 'value' or 'values', or else 'allow_no_value: true'");
        if (option.isEmpty() && !values.isEmpty()) throw new HostFailure("a value needs 'option'");
        if (section.isPresent())
            return option.map(given -> given.set(section.get(), values, exclusive))
                    .orElse(IniOption.UNCHANGED);

        IniFile.Section added = ini.add(name);
        List<String> all = new ArrayList<>(values);
        for (IniFile.Condition condition : conditions) {
            IniOption other = new IniOption(condition.option(), style);
            if (option.equals(Optional.of(other))) {
                if (!exclusive)
                    condition.values().stream()
                            .filter(value -> !values.contains(value))
                            .forEach(all::add);
            } else if (style.bare() || !condition.values().isEmpty()) {
                other.set(added, condition.values(), false);
            }
        }
        option.ifPresent(given -> given.set(added, all, false));
        return option.isPresent() ? "section and option added" : "only section added";
    }

    private static Parameter<String> oneLine(String name, String help) {
        return Parameter.of(
                name,
                help,
                "text of one line",
                value -> Optional.of(PythonText.str(value)).filter(text -> text.matches("[^\\r\\n]*")));
    }

    private static Optional<List<IniFile.Condition>> conditions(Value written) {
        List<IniFile.Condition> conditions = new ArrayList<>();
        for (Value item : written instanceof Value.Seq list ? list.items() : List.of(written)) {
            if (!(item instanceof Value.Dict mapping)) return Optional.empty();
            Map<String, Value> fields = mapping.fields();
            fields.values().removeIf(Value.NONE::equals);
            Optional<String> option =
                    Optional.ofNullable(fields.remove("option")).flatMap(OPTION.reader());
            Optional<List<String>> values = Optional.ofNullable(fields.remove("value"))
                    .map(value -> List.of(PythonText.str(value)))
                    .or(() -> VALUES.reader()
                            .apply(Objects.requireNonNullElse(fields.remove("values"), Value.Seq.EMPTY)));
            if (option.isEmpty() || values.isEmpty() || !fields.isEmpty()) return Optional.empty();
            conditions.add(new IniFile.Condition(option.get(), values.get()));
        }
        return Optional.of(conditions);
    }
}
