package hpcplay.module.control;

import static java.util.stream.Collectors.joining;

import hpcplay.host.HostFailure;
import hpcplay.source.Inputs;
import hpcplay.source.Spelling;
import hpcplay.template.Templar;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compares arguments with the options of a specification, at any depth. What a dry run does not know passes. */
final class OptionCheck {
    private final Templar templar;
    private final List<String> errors = new ArrayList<>();

    OptionCheck(Templar templar) {
        this.templar = templar;
    }

    List<String> errors(Map<String, Value> options, Map<String, Value> given) {
        check(options, given, "");
        return errors;
    }

    /** A part of the specification, whose own parts stay as written. */
    Map<String, Value> mapping(Value written, String what) {
        Value value = written instanceof Value.Template ? Values.reveal(templar.resolve(written)) : written;
        if (value instanceof Value.None) return Map.of();
        return OptionType.fields(value).orElseThrow(() -> new HostFailure(what + " must be a mapping"));
    }

    /** Gives the arguments by their options' own names, with the defaults. The path leads to these options. */
    private Map<String, Value> check(Map<String, Value> options, Map<String, Value> given, String path) {
        Map<String, Value> left = new LinkedHashMap<>(given);
        Map<String, Value> found = new LinkedHashMap<>();
        options.forEach((name, written) -> {
            Map<String, Value> option = mapping(written, "the option '" + path + name + "'");
            Optional<Value> value = Optional.ofNullable(left.remove(name));
            for (Value alias : listed(option, "aliases")) {
                Value other = left.remove(PythonText.str(alias));
                if (other != null) value = Optional.of(other);
            }
            value.filter(each -> !(each instanceof Value.Omit))
                    .or(() -> setting(option, "default"))
                    .ifPresent(each -> found.put(name, each));
            checkOption(path + name, option, Optional.ofNullable(found.get(name)));
        });
        left.keySet()
                .forEach(name -> errors.add(
                        "'" + path + name + "' is not an option" + Spelling.suggestion(name, options.keySet())));
        return found;
    }

    private void checkOption(String name, Map<String, Value> option, Optional<Value> given) {
        boolean required = isOn(option, "required");
        boolean hasDefault = !(option.getOrDefault("default", Value.NONE) instanceof Value.None);
        if (required && hasDefault)
            errors.add("the specification makes '" + name + "' required and gives it a default");
        if (given.isEmpty()) {
            if (required) errors.add("missing required arguments: " + name);
            return;
        }
        if (Values.reveal(given.get()) instanceof Value.None && !required && !hasDefault) {
            checkContent(name, option, Value.NONE);
            return;
        }
        boolean secret = isOn(option, "no_log") || Inputs.isNamedSecret(name, given.get());
        OptionType type = type(option, "type").orElse(OptionType.STR);
        converted(name, type, secret ? Values.secret(given.get()) : given.get()).ifPresent(value -> {
            if (type != OptionType.LIST) {
                checkContent(name, option, value);
                return;
            }
            List<Value> items = OptionType.items(value);
            for (int i = 0; i < items.size(); i++) {
                String itemName = name + "[" + i + "]";
                converted(itemName, type(option, "elements").orElse(OptionType.RAW), items.get(i))
                        .ifPresent(item -> checkContent(itemName, option, item));
            }
        });
    }

    private Optional<Value> converted(String name, OptionType type, Value value) {
        if (Values.reveal(value) instanceof Value.Unknown) return Optional.empty();
        Optional<Value> converted = type.convert(value);
        if (converted.isEmpty())
            errors.add("'%s' must be of type %s, not %s".formatted(name, type.written(), shown(value)));
        return converted.map(
                each -> type == OptionType.STR && Values.containsSecret(value) ? Values.secret(each) : each);
    }

    private void checkContent(String name, Map<String, Value> option, Value value) {
        List<Value> choices = listed(option, "choices");
        if (!choices.isEmpty() && choices.stream().noneMatch(choice -> isChoice(Values.reveal(value), choice))) {
            errors.add("'%s' must be one of %s, not %s"
                    .formatted(name, choices.stream().map(PythonText::repr).collect(joining(", ")), shown(value)));
        }
        if (!option.containsKey("options")) return;
        OptionType.fields(value).ifPresent(fields -> {
            Map<String, Value> found =
                    check(mapping(option.getOrDefault("options", Value.NONE), "'options'"), fields, name + ".");
            new OptionRules(rule -> setting(option, rule), fields.keySet(), found)
                    .broken()
                    .forEach(problem -> errors.add("'" + name + "' " + problem));
        });
    }

    /** YAML turns yes and no into booleans, which still stand for such words among the choices. */
    private static boolean isChoice(Value value, Value choice) {
        if (value.equals(choice)) return true;
        if (value instanceof Value.Real number && choice instanceof Value.Int whole)
            return number.value() == whole.value().doubleValue();
        return PythonText.str(value).matches("True|False")
                && Values.asBoolean(value).equals(Values.asBoolean(choice));
    }

    /** A list or mapping may hold a password under any name. */
    private static String shown(Value value) {
        if (value instanceof Value.Seq) return "a list";
        return value instanceof Value.Dict ? "a mapping" : PythonText.repr(value);
    }

    private Optional<OptionType> type(Map<String, Value> option, String key) {
        return setting(option, key).map(PythonText::str).map(OptionType::named);
    }

    private boolean isOn(Map<String, Value> option, String key) {
        return setting(option, key).flatMap(Values::asBoolean).orElse(false);
    }

    private List<Value> listed(Map<String, Value> option, String key) {
        return setting(option, key).map(OptionType::items).orElse(List.of());
    }

    private Optional<Value> setting(Map<String, Value> option, String key) {
        return Optional.ofNullable(option.get(key))
                .map(templar::resolve)
                .filter(value -> !(value instanceof Value.None));
    }
}
