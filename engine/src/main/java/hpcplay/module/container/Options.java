package hpcplay.module.container;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.source.ShellWords;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The kinds of parameter that pulls, builds and pushes share. */
final class Options {
    private Options() {}

    static Parameter<List<String>> words(String name, String help) {
        return Parameter.of(
                name, help, "words whose quotes are closed", value -> ShellWords.split(PythonText.str(value)));
    }

    static Parameter<Map<String, Value>> mapping(String name, String help) {
        return Parameter.of(
                name,
                help,
                "a mapping",
                value -> value instanceof Value.Dict dict ? Optional.of(dict.fields()) : Optional.empty());
    }

    /** A mapping whose keys are parameters in their turn. */
    static Parameter<Map<String, Value>> group(ModuleSpec keys) {
        String names = keys.parameters().stream().map(Parameter::name).collect(Collectors.joining(", "));
        return mapping(keys.name(), keys.summary() + ": " + names + ".");
    }

    static Arguments within(Arguments outer, Parameter<Map<String, Value>> group, ModuleSpec keys) {
        return new Arguments(keys, outer.find(group).orElse(Map.of()));
    }

    static Optional<String> given(Arguments arguments, Parameter<String> parameter) {
        return arguments.find(parameter).filter(text -> !text.isEmpty());
    }
}
